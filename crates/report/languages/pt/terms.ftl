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
console-note = nota: { $text }
console-warning = aviso: { $text }
console-error = erro: { $text }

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
not-taken = não prevista
key-not-taken = Uma execução não prevista é aquela que o perfil do programa exclui{ $is_joined ->
    [yes] , ou que não está em nenhuma pasta.
   *[no] .
  }
estimated = ≈ { $time } (estimativa)
key-estimate = ≈ indica uma configuração que não foi executada. Seu tempo é apenas previsto a partir das outras, pode
    estar longe do real e não entra em nenhuma aceleração nem classificação.
key-blind-estimate = Aqui elas foram poucas ou curtas demais para separar a inicialização do trabalho, por isso o erro
    pode ser de várias vezes.
no-loop-time = sem tempo próprio
skipped-by-interruption = O que foi omitido não chegou a ser cronometrado antes da interrupção.
skipped-by-budget-or-timeout = O que foi omitido não coube no tempo permitido, ou uma execução menor já havia esgotado o
    tempo.
skipped-by-budget = O que foi omitido não coube no tempo permitido.

column-board = Matriz
column-generations = Gerações
column-interval = Intervalo
column-program = Programa
column-rank = Posição
column-status = Situação
column-time = Tempo
column-time-over = Tempo ÷ { $baseline }
