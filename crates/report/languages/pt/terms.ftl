### Counts, units and headings that several pages use.

n-configurations = { $configurations ->
    [1] 1 configuração
   *[other] { $configurations } configurações
  }
n-conventions = { $conventions ->
    [1] 1 convenção
   *[other] { $conventions } convenções
  }
n-programs = { $programs } programas
n-rows = { $rows ->
    [1] 1 linha
   *[other] { $rows } linhas
  }
n-runs = { $runs ->
    [1] 1 execução
   *[other] { $runs } execuções
  }
n-samples = { $samples ->
    [1] 1 amostra
   *[other] { $samples } amostras
  }
n-submissions = { $submissions ->
    [1] 1 entrega
   *[other] { $submissions } entregas
  }
n-tests = { $tests ->
    [1] 1 teste
   *[other] { $tests } testes
  }
# Abbreviated, since $number is text and so cannot choose between "milhão" and "milhões".
large-number = { $thousands ->
   *[0] { $number }
    [1] { $number } mil
    [2] { $number } mi
    [3] { $number } bi
    [4] { $number } tri
  }
about = cerca de { $time }
so-many-of = { $passed } de { $all }
more-lines = … mais { $lines ->
    [1] 1 linha
   *[other] { $lines } linhas
  } …
seconds = segundos
milliseconds = milissegundos
microseconds = microssegundos
warning = Aviso:

configuration = { $workload }, { n-threads }
machine-summary = { $cpu }, { n-usable-cores }, { $os }
build-summary = lifebench { $version }, commit { $commit }, compilação { $profile }
label-dead-edges = bordas mortas
label-torus = toro
label-not-verified = não verificado

status-ok = ok
status-wrong = errada
status-failed = falhou
status-timeout = tempo esgotado
status-skipped = omitida
not-taken = não aceita
key-not-taken = Uma execução não aceita é aquela que o perfil do programa exclui.
skipped-by-interruption = Uma execução omitida não chegou a ser cronometrada antes da interrupção.
skipped-by-budget-or-timeout = Uma execução omitida não coube no tempo permitido, ou uma menor já havia esgotado o
    tempo.
skipped-by-budget = Uma execução omitida não coube no tempo permitido; com um --budget maior, ela é medida.

column-board = Matriz
column-generations = Gerações
column-interval = Intervalo
column-program = Programa
column-rank = Posição
column-status = Situação
column-time = Tempo
column-time-over = Tempo ÷ { $baseline }
