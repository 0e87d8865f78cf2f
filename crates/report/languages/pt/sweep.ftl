### What bench-table, report and compare say on the console.

hazard-debug-build = Esta é uma compilação debug; meça com uma compilação release.
hazard-busy-at-start = Núcleos ocupados por outros programas no início: { $cores }. Isso distorce as acelerações.
hazard-busy = Núcleos ocupados por outros programas durante a medição: { $cores }. Isso distorce os tempos e as
    acelerações.
hazard-governor = O regulador de frequência (governor) da CPU é { $name }, por isso o clock pode variar entre as
    execuções.

forecast = A medição inteira deve levar { $time }.
forecast-over-budget = O limite de tempo encerra a medição após { $time }. Executar uma vez todas as configurações
    levaria { $all }, por isso as maiores provavelmente serão apenas estimadas.
to-make-it-shorter = Para encurtá-la, pressione Ctrl-C e repita o comando com uma destas opções, no lugar de qualquer
    outra de mesmo nome:
shorter-by-samples = --samples 1 executa cada configuração uma vez, em { $time }, sem margem de erro
shorter-by-size = --sizes { $size } --samples 1 --out tamanho-{ $size } mede só as menores matrizes, em { $time };
    `lifebench report` reúne várias pastas
shorter-by-budget = --budget 60 encerra após esse número de segundos e estima o que faltar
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
folder-given-twice = a pasta { $folder } foi indicada duas vezes
folder-has-only-pages = esta pasta tem um relatório, mas não tem run.json; indique as pastas que foram medidas
several-need-out = um relatório de várias pastas precisa de uma pasta própria; acrescente --out PASTA ou --hand-in
    ARQUIVO
out-holds-a-sweep = esta pasta contém o relatório de uma medição; indique outra em --out
hand-in-unknown-form = { $file }: a extensão define o formato; escolha .html, .md, .tex ou .csv
hand-in-name-is-taken = um arquivo da própria medição tem este nome; escolha outro
no-such-program = nenhum programa se chama `{ $name }`; a medição tem { $names }
hand-in-on-the-first = a medição tem vários concorrentes, por isso o relatório é sobre { $program }; --program escolhe
    outro
only-loop-times = sem concorrentes, a medição cronometrou o motor na memória, e nenhum processo inteiro
no-loop-times = { $program } não imprimiu nenhum tempo próprio plausível, por isso não há o que mostrar com --timing
    loop; faça-o imprimir uma linha como `lifebench-seconds: 1.25` ou retire --timing
notes-are-no-text = as observações precisam ser texto simples; salve-as como arquivo .txt
notes-are-empty = o arquivo de observações está vazio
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
