### Brazilian Portuguese. Its plural rule puts 0 with 1, so the singular is chosen by [1].

language-tag = pt-BR
decimal-mark = ,
csv-delimiter = ;
date = { $day }/{ $month }/{ $year }
list-and = { $others } e { $last }
list-or = { $others } ou { $last }

n-cores = { $cores ->
    [1] 1 núcleo
   *[other] { $cores } núcleos
  }
n-generations = { $generations ->
    [1] 1 geração
   *[other] { $generations } gerações
  }
n-threads = { $threads ->
    [1] 1 thread
   *[other] { $threads } threads
  }
n-usable-cores = { $cores ->
    [1] 1 núcleo disponível
   *[other] { $cores } núcleos disponíveis
  }
per-thread = { $size } por thread
workload = { $size } por { n-generations }

times = Tempos
sequential = Sequencial
speedup = Aceleração
efficiency = Eficiência
column-threads = Threads
charts-heading = Gráficos
speedup-chart = Aceleração em relação à execução sequencial
efficiency-chart = Eficiência (aceleração dividida pelo número de threads)
ideal = ideal
