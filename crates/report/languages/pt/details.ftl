### details.md

details-title = Jogo da Vida: os detalhes
not-measured = Não medido: a medição ficou sem tempo ou parou antes do fim.
when-measured = { $is_race ->
    [yes] Estes tempos vêm de um único processo já aquecido, ao contrário dos da disputa entre os programas.
   *[no] Quando a tabela tem a mesma execução, os números são os da tabela.
  } { $in_rounds ->
   *[yes] As execuções feitas para esta seção foram intercaladas nas rodadas da tabela.
    [no] As execuções feitas para esta seção vieram depois da medição, por isso a razão em relação a um tempo da tabela
        inclui a deriva da máquina.
  }

## Ranking

ranking-heading = Classificação
ranking-about = Cada programa é executado com seu melhor número de threads, isto é, o menor número que nenhum outro
    supera claramente. Cada razão é uma média geométrica sobre as cargas que ambos os programas concluíram, e sua faixa
    é a dessas cargas. Os intervalos vêm das rodadas que os dois tiveram em comum, e valem todos em conjunto com 95% de
    confiança. Programas que não podem ser distinguidos dividem a mesma posição.
ranking-few-samples = Uma razão sem intervalo se baseia em menos de { $fewest } rodadas em comum de alguma carga, por
    isso sua posição é menos segura.
ranking-process-heading = Pelo processo inteiro
ranking-loop-heading = Só pelo laço
ranking-of-engines = Estes são os tempos do motor, na memória.
ranking-of-processes = O tempo do início ao término, com toda a entrada e saída.
ranking-of-loops = O tempo que cada programa informa para o próprio laço.
ranking-columns = As três últimas colunas se referem a { $workload }.
no-ranking = Não há classificação, pois ela exige uma carga com tempos válidos { $is_alone ->
    [yes] de dois programas.
   *[no] do lifebench e de outro programa.
  }
not-ranked = Sem classificação, por falha em uma execução ou por não haver um tempo desse tipo: { $programs }.
rank-unbounded = sem bordas
column-range = Faixa
column-workloads = Cargas
column-best = Melhor
loop-too-long = Tempos de laço maiores que o do processo ficam de fora: { $program } informa { $time } em um processo de
    { $whole }. Ele pode estar imprimindo o tempo de CPU, ou usando outra unidade.
loop-too-short = Tempos de laço que nenhuma CPU alcançaria ficam de fora: { $program } informa { $time } para
    { $workload }.

## Cores and memory

resources-heading = Núcleos e memória
resources-about = O tempo de CPU dividido pelo tempo real é o número médio de núcleos ocupados, somando todos os
    processos de um programa. O pico de memória é o tamanho residente do maior processo dele, e nunca fica abaixo dos
    poucos MiB do lançador que o inicia.
column-workload = Carga
column-busy-cores = CPU ÷ real
column-peak-memory = Pico de memória
column-remark = Observação
remark-same-threads = foi visto sempre com { n-threads }: ignora o número de threads pedido, ou suas threads duram pouco
remark-more-cores = ocupa mais núcleos do que o número de threads que recebe
remark-outside-the-loop = a maior parte do tempo é inicialização e E/S
slow-first-run = A primeira execução de { $program } foi muito mais lenta que todas as seguintes: { $first } contra uma
    mediana de { $median } ({ $run }). Ele pode estar guardando um cache ou suas respostas entre as execuções.

## Times

timing-key = Cada célula da tabela é a mediana { $is_race ->
    [yes] do tempo do processo inteiro
   *[no] do tempo
  } ± seu intervalo de 95%{ $has_speedups ->
   *[yes] , seguida da { $is_weak ->
        [yes] aceleração escalada (threads × tempo sequencial ÷ tempo).
       *[no] aceleração em relação à execução sequencial.
      }
    [no] .
  }
timing-key-weak = Trata-se de escalabilidade fraca: o número de linhas cresce com as threads, por isso o tempo ideal é
    constante.
timing-key-crowded = † indica mais threads do que núcleos (há { n-usable-cores }).
timing-key-few-samples = Um tempo sem ± tem menos de { $fewest } amostras, o que é pouco para um intervalo.
timing-key-few-rows = Em uma matriz com menos linhas do que threads, o lifebench usa uma thread por linha.
timing-title-from-to = { $board }, { $first } a { $last } threads
timing-title-one-count = { $board }, { n-threads }
timing-title-unverified = { $title } (sem bordas, não verificado)

## Charts

charts-whiskers = Cada barra de erro é um intervalo de 95%, quando houve amostras suficientes para isso.
question-speedup = Quanto as threads ajudam?
question-ranking = Como ele se compara ao motor do próprio lifebench?
question-programs = A ordem dos programas muda com a duração da execução?
question-time = O tempo cresce na mesma proporção que as gerações?
question-throughput = Uma matriz maior é mais lenta, por célula?
question-samples = Quão estáveis foram os tempos? Dois grupos de pontos sugerem uma máquina com duas velocidades.
time-chart = Tempo por número de gerações
samples-chart = Todas as amostras
throughput-chart = Vazão por tamanho
programs-chart = Cada programa com seu melhor nº de threads
ranking-chart = Tempo ÷ o de { $baseline }
series-ranked = com posição
series-not-ranked = { $is_endless ->
    [yes] plano infinito, sem posição
   *[no] não verificado, sem posição
  }
axis-ratio = Menor é mais rápido.{ $has_intervals ->
    [yes] { " " }A linha preta mostra o erro possível da razão.
   *[no] { "" }
  }
axis-generations = Gerações (escala log)
axis-time = Tempo (escala log)
axis-over-median = Tempo ÷ sua mediana (escala log)
axis-board = { $is_weak ->
    [yes] Matriz por thread
   *[no] Matriz
  }
axis-rate = { $is_in_billions ->
    [yes] Bilhões
   *[no] Milhões
  } de células por segundo

## Scaling

scaling-heading = Escalabilidade
scaling-not-measured = A escalabilidade exige uma execução sequencial e outra com mais threads, o que falta nesta
    medição.
scaling-about = { $is_weak ->
    [yes] Trata-se de escalabilidade fraca. Cada célula da tabela é a eficiência (tempo sequencial ÷ tempo) com seu
        intervalo de 95%, seguida da fração serial de Gustafson. Karp–Flatt e a lei de Amdahl descrevem uma matriz fixa
        e não se aplicam.
   *[no] Trata-se de escalabilidade forte: a matriz continua a mesma à medida que se acrescentam threads. Cada célula da
        tabela é a eficiência (aceleração ÷ threads) com seu intervalo de 95%, seguida da fração serial de Karp–Flatt: a
        parcela do trabalho que se comporta como se não pudesse ser dividida. Uma fração que cresce com as threads
        aponta para o custo de mantê-las sincronizadas.
  }
above-the-ideal = acima do ideal
slower-than-sequential = mais lento que o sequencial
perhaps = talvez { $claim }
scaling-few-samples = Uma eficiência obtida de menos de { $fewest } amostras não tem intervalo.
scaling-fit = Lei de Amdahl, ajustada por mínimos quadrados aos números de threads em que há um núcleo para cada thread:
column-serial-fraction = Fração serial
column-ceiling = Teto da aceleração
ceiling-does-not-apply = não se aplica
ceiling-none-seen = não observado
scaling-crowded = Quando não há um núcleo para cada thread (†), não se calcula a fração serial, e o tempo não entra em
    nenhum ajuste.
scaling-no-fit = Não há ajuste de Amdahl, que exige três números de threads com um núcleo para cada thread.
scaling-outside-the-model = Uma fração serial fica entre 0 e 1, por isso o modelo não se aplica a uma execução mais
    lenta que a sequencial, ou mais rápida que o ideal.
scaling-above-the-ideal = Algumas acelerações estão acima do ideal. A causa habitual é o cache: cada núcleo traz o seu,
    por isso uma faixa de linhas pode caber onde a matriz inteira não cabe.
scaling-perhaps-above-the-ideal = Aqui, uma eficiência acima de 100% pode ser ruído ou efeito do cache: uma faixa de
    linhas pode caber no cache de um núcleo, onde a matriz inteira não cabe.
scaling-shared-cores = Acima do número de núcleos físicos, as threads dividem as unidades lógicas de um núcleo, que um
    único kernel vetorial já mantém ocupadas.
scaling-control-loop = Um breve laço de controle, que não compartilha nada, é executado após cada amostra. Comparado
    rodada a rodada com sua própria execução sequencial, ele teve aceleração mediana de { $speedup } com { $threads }
    threads (intervalo { $interval }). Isso descreve a máquina naqueles momentos, e não é um teto para um programa.

## Synchronisation

sync-heading = Sincronização
sync-about = Quatro formas de manter { $threads } em sincronia, em { $workload }.
sync-time-with = { $time } com { $kernel }
sync-one-generation = Em uma thread, uma geração leva { $times }. As threads só ajudam enquanto um encontro custa muito
    menos que o trabalho entre dois encontros. O encontro é cronometrado em uma longa série sem trabalho entre um e
    outro, por isso nenhum núcleo tem tempo de ficar ocioso.
column-way = Forma
column-how = Como as threads se encontram
column-one-meeting = Um encontro
sync-ghost = barreira com espera ativa, a cada poucas gerações
sync-spin = essa barreira, a cada geração
sync-sleep = mutex e variável de condição
sync-spawn = novas threads a cada geração
sync-chart = lifebench: Aceleração com { $threads } threads, por sincronização
sync-axis = Forma de sincronização
sync-even = igual a uma thread

## Where the time went

breakdown-heading = Para onde foi o tempo
breakdown-thread-start = Criar uma thread e esperar que ela tenha executado leva { $time }.
breakdown-about = Parcelas do tempo do lifebench, somando todas as suas threads, na execução instrumentada de tempo
    mediano. Linhas fantasma são as linhas de borda das threads vizinhas, que uma thread copia e calcula de novo para
    que as threads se encontrem menos vezes. A espera é na barreira e, com mais threads do que núcleos, inclui a espera
    por um núcleo. A preparação consiste em criar as threads, esperar seu término e converter o formato da matriz.
breakdown-kernel = Kernel { $kernel }, { n-generations }:
column-computing = Cálculo
column-ghost-rows = Linhas fantasma
column-waiting = Espera
column-start-up = Preparação

## Kernel ladder

ladder-heading = Escada de kernels
ladder-not-measured = Não medido: a medição ficou sem tempo ou parou antes do fim, ou sua matriz é grande demais para o
    kernel bytes.
ladder-about = Cada kernel do lifebench em uma thread, de memória para memória: { $workload }.
column-kernel = Kernel
column-rate = Células por segundo
column-over-bytes = Ganho sobre bytes
column-share-of-limit = Parcela do limite lógico
ladder-logic-limit = O limite lógico é a velocidade de um núcleo que não faz nada além das portas lógicas da regra, na
    taxa de pico medida nesta execução.
ladder-limit = Para { $kernel }, ele é de { $instructions } (instruções por segundo) × { $cells } células ÷ { $gates }
    portas = { $updates } (células atualizadas por segundo).

## Verification

verification-heading = Verificação
verification-about = A matriz final de cada amostra é comparada, célula por célula e fora do cronômetro, com a de um
    kernel simples, o bytes. O SHA-256 é o do arquivo da matriz no formato matrix, como o sha256sum o imprime.
verification-exceptions = Isso não vale para os casos a seguir.
verification-cropped = A saída de { $program } é recortada em torno das células vivas, por isso é comparada exceto pela
    posição.
verification-none = A saída de { $program } não é comparada, pois seu plano não tem bordas.
verification-samples = Os tempos verificados se baseiam em { n-samples }.
column-population = População
failures-heading = Falhas
column-configuration = Configuração
column-reason = Motivo

## Setup

setup-heading = Ambiente
column-item = Item
column-value = Valor
setup-cpu = CPU
setup-cores = Núcleos
setup-all-cores = { $physical ->
    [1] 1 físico
   *[other] { $physical } físicos
  }, { setup-logical-cores }
setup-logical-cores = { $logical ->
    [1] 1 lógico
   *[other] { $logical } lógicos
  }, { $usable ->
    [1] 1 disponível
   *[other] { $usable } disponíveis
  }
setup-caches = Caches de dados
setup-memory = Memória
setup-os = SO
setup-virtual = Máquina virtual
unknown = sem informação
not-known = não se sabe
yes-or-no = { $is_so ->
    [yes] sim
   *[no] não
  }
setup-build = Compilação
setup-compiler = Compilador
setup-rule = Regra
setup-boards = Matrizes
setup-random = aleatórias, densidade { $density }, semente { $seed }
setup-own-boards = criadas pelo próprio programa
setup-boundary = Bordas
setup-edges = { $is_torus ->
    [yes] toro
   *[no] células mortas do lado de fora
  }
setup-timer = Cronômetro
setup-timed = { $is_race ->
    [yes] o processo inteiro, do início ao término
   *[no] de uma matriz na memória até a matriz final na memória, incluindo a criação das threads
  }
setup-date = Data
setup-build-of = Compilação de { $name }
setup-version-of = Versão de { $name }
setup-command-of = Comando de { $name }
sampling-none = Nenhuma configuração tem amostras.
samples-from-to = { $fewest } a { n-samples }
sampling = Cada tempo é a mediana de { $samples }, com coleta em rodadas de ordem aleatória e sem descartar valores
    atípicos. A amostragem { $ending }; medianas dentro de ±{ $target }: { $precise } de { $all }.
sampling-interrupted = foi interrompida
sampling-out-of-time = parou quando o orçamento de tempo acabou
sampling-fixed = parou no número fixado
sampling-precise = parou quando cada intervalo ficou estreito o bastante, ou ao chegar a { $most } amostras
