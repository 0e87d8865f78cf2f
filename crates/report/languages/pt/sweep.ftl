### What bench-table, report and compare say on the console.

hazard-debug-build = Esta é uma compilação debug; meça com uma compilação release.
hazard-busy-at-start = Núcleos ocupados por outros programas no início: { $cores }. Isso distorce as acelerações.
hazard-busy = Núcleos ocupados por outros programas durante a medição: { $cores }. Isso distorce os tempos e as
    acelerações.
hazard-governor = O regulador de frequência (governor) da CPU é { $name }, por isso o clock pode variar entre as
    execuções.

forecast = Executar uma vez todas as configurações deve levar { $time }.
forecast-over-budget = Executar uma vez todas as configurações deve levar { $time }, por isso o orçamento de tempo vai
    omitir as maiores.
forecast-long = Executar uma vez todas as configurações deve levar { $time }; um orçamento de tempo omitiria as maiores.
progress-sampling = { $round ->
    [0] aquecimento
   *[other] rodada { $round }
  }, { $run }
progress-left = { $time } para o fim: { $task }
run-failed = { $status }: { $run }: { $reason }
it-hangs = o programa trava: { $fault }
page-written = Esta página está em { $page }, e { $whole } a traz com os gráficos e os detalhes
nothing-measured = nada foi medido, por isso { $folder } ainda contém a medição anterior
samples-kept = { $folder } guarda { n-samples }; para continuar, execute `{ $command }`
rows-failed = não houve resultado verificado em { $failures } de { n-configurations }; o relatório traz os motivos

## The folder

torn-line = { $file }: a linha { $line } está truncada e fica de fora
samples-moved = as amostras anteriores foram movidas para { $to }
kept-edited = o arquivo { $original } havia sido editado, por isso a sua versão foi guardada como { $copy }
kept-unknown = o arquivo { $original } já existia, por isso aquela versão foi guardada como { $copy }
kept-earlier = não há como saber se as páginas de uma versão anterior foram editadas, por isso foram guardadas cópias em
    { $folder }
sweep-unfinished = esta medição está incompleta; para concluí-la, execute `{ $command }`
hand-in-on-lifebench = a medição tem vários concorrentes, por isso o relatório é sobre o lifebench; --program escolhe
    outro
hand-in-written = O relatório sobre { $program } está em { $file }

## Resuming

resuming = retomando após { n-samples }
retrying = tentando de novo o que havia esgotado o tempo: { n-configurations }
nothing-to-resume = não há nada a retomar em { $folder }, por isso a medição começa do início
resume-other-plan = não é possível retomar, pois o plano difere em { $parts }; para retomar a medição guardada, execute
    `{ $command }`
resume-no-input = não é possível retomar, pois a medição precisa de novo do seu arquivo de entrada; execute
    `{ $command }`
resume-other-machine = não é possível retomar, pois as amostras são de outra máquina ({ $machine })
resume-other-build = não é possível retomar, pois as amostras são de outra compilação ({ $build })
resume-other-program = não é possível retomar, pois o programa { $name } mudou desde a coleta de suas amostras, ou a
    medição foi iniciada em outra pasta de trabalho; desfaça a mudança no código, vá para aquela pasta ou retire
    --resume para medi-lo do zero

## Comparing

column-old = Antes
column-new = Depois
column-new-over-old = Depois ÷ antes
column-verdict = Veredito
comparison-summary = { $counts }. Os intervalos levam em conta { $drift } de deriva, qualquer mudança na velocidade ou
    na carga da própria máquina e o teste de { n-configurations } de uma só vez. `same` significa uma diferença de até
    { $same }. Com menos de seis amostras não há intervalo, e só uma mudança muito grande é apontada.
differ-machines = as máquinas diferem: a antiga é { $old }; a nova é { $new }
differ-builds = as compilações diferem: { $is_only_by_hash ->
    [yes] dois programas de { $old }
   *[no] a antiga é { $old }; a nova é { $new }
  }
differ-plans = os planos diferem em { $parts }
which-sweep = { $is_old ->
    [yes] a medição antiga
   *[no] a medição nova
  }
differ-unfinished = { which-sweep } está incompleta
differ-hazard = { which-sweep } avisou: { $hazard }
differ-unmatched = fica de fora o que só uma das medições tem: { n-configurations }
incomparable-clocks = uma medição cronometrou processos inteiros e a outra só o motor, por isso elas não podem ser
    comparadas
incomparable-plans = as medições não têm nenhuma configuração em comum: { $differences }
regressed = houve regressão em { n-configurations }
judged-little = muito pouco pôde ser julgado: o veredito foi `unclear` em { $unclear } de { n-configurations }, por isso
    uma regressão pode ter passado despercebida; colete mais amostras em uma máquina menos ocupada
