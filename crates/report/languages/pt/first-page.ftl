### table.md. A list of programs may hold one or several, so it is the subject of a verb only in a tie.

title = Jogo da Vida: { $has_several ->
    [yes] comparação de programas
   *[no] tempos e acelerações
  }{ $is_weak ->
    [yes] , escalabilidade fraca
   *[no] { "" }
  }
random-boards = matrizes aleatórias
its-own-boards = suas próprias matrizes
with-joined-edges = { $boards } com bordas unidas
by-the-rule = { $boards } segundo a regra { $rule }
what-was-run = Esta é a medição de { $programs } calculando a evolução de { $boards } em { $is_virtual ->
    [yes] uma máquina virtual
   *[no] uma máquina
  } com { n-usable-cores } ({ $cpu }).
unfinished-table = A medição foi interrompida, por isso esta tabela está incompleta.
next-page = O ambiente e tudo o mais que foi medido
to-repeat = Para repetir a execução:
to-measure-the-rest = Para medir o restante:
to-measure-the-rest-in = O que não foi executado, { n-configurations }, deve levar { $time } para rodar uma vez. Para
    medi-lo:

gave-a-wrong-board = { $programs } com resultado errado
gave-no-board = { $programs } sem produzir matriz
timed-out = { $programs } com tempo esgotado
some-runs-failed = Em uma ou mais execuções, houve problemas: { $clauses }. Os detalhes dizem o que aconteceu.

## One program's table

times-heading = Tempos em { $unit }
times-of-heading = Tempos de { $program } em { $unit }
column-best-of = Melhor de { $baseline }
key-whole-process = Cada tempo inclui a inicialização do programa e toda a sua entrada e saída.
key-best-threads = Os programas são comparados com o melhor número de threads de cada um.
key-weak = A matriz cresce com as threads, por isso o tempo ideal não muda.
key-speedup = Entre parênteses está a aceleração: o tempo sequencial (1 thread) dividido por este{ $is_weak ->
    [yes] , vezes o número de threads.
   *[no] .
  }
key-crowded = † indica mais threads do que núcleos.
finding-beside-the-engine = Para comparação, ele leva em média { $ratio } o tempo do motor do próprio lifebench.

## Several programs

race-baseline-wins = { $baseline } fica em primeiro lugar, e { $second } leva em média { $ratio } o tempo dele.
race-other-wins = { $first } fica em primeiro lugar e leva em média { $ratio } o tempo de { $baseline }.
race-not-verified = Sem posição, por não mostrar nada que pudesse ser verificado: { $programs }.
or-their-own-boards = { $boards } (ou da matriz do próprio programa, se ele não lê nenhuma)
race-endless-board = Sem posição, por jogar outro jogo, em um plano infinito: { $programs }.
race-tie = { $programs } dividem a posição { $rank }, pois estas execuções não permitem { $is_pair ->
    [yes] ordená-los
   *[no] ordenar todos eles
  } com segurança.
caveat-chained = Uma sequência de diferenças apertadas pode juntar programas na mesma posição. Por isso { $first }
    divide a posição com { $second }, embora seja claramente mais rápido.
caveat-paired = Dois programas são classificados comparando as execuções de um com as do outro, o que pode ser mais
    preciso do que os intervalos deles. É isso que decide entre { $first } e { $second }.
caveat-other-workloads = Dois programas são classificados pelas cargas que ambos concluíram. { $first } e { $second }
    concluíram cargas diferentes, por isso suas razões não são comparáveis.
no-rank = nenhuma
race-column = { $board }, { $generations } ger.
race-cell = { $time } com { $threads }
race-key-cell = Cada célula da tabela é um tempo, com o menor número de threads que nenhum outro superou claramente.
race-key-weak = A matriz cresce com as threads, por isso a razão é entre os tempos por célula da matriz.
race-key-mean = A razão é uma média (geométrica) sobre as matrizes e os números de gerações que ambos os programas
    concluíram.
race-key-columns = A tabela mostra { $columns } dos { $workloads } pares de matriz e número de gerações.

## Why the speedup is not the thread count

losses-heading = Por que a aceleração não é o número de threads
loss-outside-the-loop = Iniciar o programa, ler e escrever tomam { $shares } do tempo sequencial.
# "Of" is in loss-thread-start, since $comparison may also be a bare factor.
under-one-percent-of = menos de 1%
percent-of = { $share }
loss-thread-start = { $is_on_idle_core ->
    [yes] Criar uma thread em um núcleo ocioso
   *[no] Criar uma thread
  } leva { $time }. Em relação ao menor tempo sequencial, isso representa { $comparison }.
loss-meetings = Trocar as linhas de fronteira e esperar pelas outras threads tomam { $shares } de uma execução de
    { n-generations } com { $threads } threads.
loss-shared-cores = O processador tem apenas { $physical ->
    [1] 1 núcleo físico
   *[other] { $physical } núcleos físicos
  }, por isso, acima desse número, duas threads dividem os circuitos de um núcleo.
loss-turns = Só é possível executar { n-threads } por vez. Se houver mais, elas se revezam.
loss-turns-and-waiting = Só é possível executar { n-threads } por vez. Se houver mais, elas se revezam e passam
    { $shares } de uma execução de { n-generations } esperando.
loss-other-programs = Outros programas também estavam usando os núcleos.
loss-machine = Esta máquina limita as threads: mesmo { $threads } threads de teste independentes tipicamente atingiram
    apenas { $speedup } a velocidade de uma.

## How sure the figures are

certainty-heading = Quão confiáveis são estes números
no-verified-time = Nenhum tempo verificado foi medido.
runs-each = { $runs ->
    [1] Cada tempo é o de uma única execução.
   *[other] Cada tempo é a mediana de { $runs } execuções.
  }
runs-from-to = Cada tempo é a mediana de { $fewest } a { $most } execuções.
margin = A margem de erro, com 95% de confiança, é de ±{ $widest }%.
margins = A margem de erro, com 95% de confiança, é tipicamente de ±{ $typical }% e, no pior caso, de ±{ $widest }%.
no-margin = Isso não basta para calcular uma margem de erro.
some-without-margin = Isso deixa de fora { $unsure } dos { $all } tempos, por falta de execuções suficientes.
the-others-verified = Todas as outras execuções cujo tempo é mostrado deram a mesma matriz final que um programa de
    referência simples.
all-verified = A matriz final de cada execução cronometrada coincidiu com a de um programa de referência simples.
shown-only-if-verified = Um tempo só é mostrado quando todas as execuções deram a mesma matriz final que um programa de
    referência simples.
verified-but-endless = Exceto no plano infinito, todas as execuções cujo tempo é mostrado deram a mesma matriz final que
    um programa de referência simples.
none-verified = Estas execuções são em um plano infinito e não foram verificadas.
