hand-in-title = Jogo da Vida paralelo: tempos de execução
hand-in-about = Programa: { $program }. Medido em { $date }.
hand-in-machine = Máquina: { $cpu }, { n-usable-cores }, { $memory } de memória, { $os }.
hand-in-virtual = É uma máquina virtual.
hand-in-unfinished = A medição foi interrompida, por isso faltam alguns tempos.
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
hand-in-key = A incerteza é o lado mais longo do intervalo de confiança de 95% do tempo. { $is_weak ->
    [yes] A matriz cresce com as threads, por isso a aceleração (speedup) é o tempo sequencial, vezes o número de
        threads, dividido pelo tempo.
   *[no] A aceleração (speedup) é o tempo sequencial dividido pelo tempo.
  }
hand-in-key-few-samples = Um tempo com menos de seis amostras não tem intervalo.
hand-in-key-crowded = † indica mais threads do que núcleos na máquina.
hand-in-chart-key = As barras verticais são intervalos de confiança de 95%.
hand-in-findings = Conclusões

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
hand-in-runs-each = { $runs ->
    [1] Cada tempo é o de uma única execução.
   *[other] Cada tempo é a mediana de { $runs } execuções, feitas em ordem aleatória e sem descartar nenhuma.
  }
hand-in-runs-from-to = Cada tempo é a mediana de { $fewest } a { $most } execuções, feitas em ordem aleatória e sem
    descartar nenhuma.
hand-in-clock = { $is_process ->
    [yes] Ele abrange o processo inteiro, incluindo toda a entrada e saída.
   *[no] Ele abrange a criação das threads e o cálculo, sem leitura nem escrita de arquivos.
  }
hand-in-tool = As medições foram feitas com o lifebench { $version }.
