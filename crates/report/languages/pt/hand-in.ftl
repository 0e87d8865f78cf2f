hand-in-title = Jogo da Vida paralelo: tempos de execução
hand-in-about = Programa: { $program }. Medido em { $date }.
hand-in-machine = Máquina: { $cpu }, { n-usable-cores }, { $memory } de memória, { $os }.
hand-in-virtual = É uma máquina virtual.
hand-in-unfinished = A medição foi interrompida{ $lacks_times ->
    [yes] , por isso faltam alguns tempos.
   *[no] , por isso os tempos se baseiam em menos execuções do que o planejado.
  }
hand-in-loaded = Outros programas estavam usando a máquina, o que distorce os tempos.

hand-in-size = Tamanho da matriz
hand-in-generations = Número de gerações
hand-in-time = Tempo ({ $unit })
hand-in-time-unverified = Tempo ({ $unit }, não verificado)
hand-in-uncertainty = Incerteza ({ $unit })
hand-in-wrong = resultado errado
hand-in-failed = falhou
hand-in-timeout = tempo esgotado
hand-in-not-run = não executado
hand-in-why-no-time = Por que não há tempo
hand-in-estimate = Estimativa, não medida ({ $unit })
hand-in-key-uncertainty = A incerteza é o lado mais longo do intervalo de confiança de 95% do tempo.
hand-in-key-speedup = { $is_weak ->
    [yes] A matriz cresce com as threads, por isso a aceleração (speedup) é o tempo sequencial, vezes o número de
        threads, dividido pelo tempo.
   *[no] A aceleração (speedup) é o tempo sequencial dividido pelo tempo de cada linha.
  }
hand-in-key-few-samples = { $has_intervals ->
    [yes] Ela não é informada para um tempo com menos de seis execuções.
   *[no] A incerteza não é informada, pois exige seis execuções de uma configuração.
  }
hand-in-key-crowded = † indica mais threads do que núcleos na máquina.
hand-in-chart-key = As barras verticais são intervalos de confiança de 95%{ $are_all ->
    [yes] .
   *[no] , onde a aceleração tem um.
  }
hand-in-findings = Conclusões
hand-in-notes = Discussão

hand-in-method = Verificação e método
hand-in-no-times = Nenhum tempo foi medido.
hand-in-verified = A matriz final de cada execução cronometrada foi comparada, célula por célula, com a de um
    programa de referência.
hand-in-verified-cropped = A matriz final de cada execução cronometrada foi comparada com a de um programa de
    referência, exceto pela posição.
hand-in-unverified = O programa usa um plano infinito, por isso seus resultados não foram verificados.
hand-in-game = A regra é { $rule }, e { $is_torus ->
    [yes] cada borda da matriz se une à borda oposta.
   *[no] as células fora da matriz estão mortas.
  }
hand-in-rule = A regra é { $rule }.
hand-in-runs-each = { $runs ->
    [1] Cada tempo é o de uma única execução.
   *[other] Cada tempo é a mediana de { $runs } execuções, feitas em ordem aleatória e sem descartar nenhuma.
  }
hand-in-runs-from-to = Cada tempo é a mediana de { $fewest } a { $most } execuções, feitas em ordem aleatória e sem
    descartar nenhuma.
hand-in-process-clock = Ele abrange o processo inteiro, incluindo toda a entrada e saída.
hand-in-own-clock = É o tempo que o próprio programa imprimiu, por isso abrange só o que o programa cronometra.
hand-in-engine-clock = Ele abrange a criação das threads e o cálculo, sem leitura nem escrita de arquivos.
hand-in-failure = Em { $run }, não há tempo: { $reason }.
hand-in-build-heading = Compilador e comandos
hand-in-engine = O programa é o { $build }, compilado por { $compiler }.
hand-in-compiler = Compilador ou ambiente de execução: { $version }.
hand-in-built-with = O programa foi compilado com:
hand-in-not-built = O programa foi fornecido pronto para executar, por isso as opções de compilação, se houver, não são
    conhecidas.
hand-in-constants = Estas constantes foram definidas no código-fonte para cada configuração: { $constants }.
hand-in-run-as = Ele foi executado com{ $has_placeholders ->
    [yes] {" "}este comando, em que cada nome entre chaves foi preenchido:
   *[no] :
  }
hand-in-typed = As perguntas dele foram respondidas com { $answers }, em que um nome entre chaves é o valor da
    configuração.
hand-in-measured-by = As medições foram feitas com o lifebench { $version }:
