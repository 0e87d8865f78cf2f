### What went wrong in a build or a run. Each is a clause, with no full stop. A $subject may have either gender.

the-program = o programa
the-build = a compilação
fault-with-stderr = { $cause }; a saída de erro termina com: { $text }
fault-with-stdout = { $cause }; foi impresso: { $text }

fault-not-started = não é possível iniciar { $program }: { $objection }{ $is_in_folder ->
    [yes] ; escreva ./{ $program } para usar o arquivo desta pasta
   *[no] { "" }
  }
fault-no-run-bit = não é possível iniciar { $program }: o arquivo não está marcado como executável; aplique chmod +x a
    ele
fault-windows-line-ends = não é possível iniciar { $program }: o script tem quebras de linha do Windows (CRLF); salve-o
    com LF
fault-no-interpreter = não é possível iniciar { $program }: sua primeira linha pede { $interpreter }, que não existe
fault-files-not-placed = os arquivos do programa e os que seu perfil indica não podem ser reunidos em uma só pasta:
    { $objection }
fault-folder-replaced = a pasta de trabalho foi removida, ou substituída por um link
fault-not-rebuilt = o programa não compila com estes valores para suas constantes
fault-exit-status = { $subject } terminou com o código de saída { $status }
fault-crashed = { $subject } terminou de forma anormal, com { $signal }
fault-killed = { $subject } sofreu um encerramento forçado

fault-out-of-time = não houve resultado em { $time }
fault-idle = não houve resultado em { $time }, e todas as threads estavam esperando
fault-not-one-generation = não houve resultado em { $time }, nem mesmo para uma geração
fault-memory = { $subject } ultrapassou o limite de { $mib } MiB de memória
fault-out-of-memory = { $subject } ficou sem memória
fault-processes = { $subject } ultrapassou o limite de { $most ->
    [1] 1 processo
   *[other] { $most } processos
  }
fault-output = a saída ultrapassou o limite de { $limit }, muito mais do que uma matriz
fault-files = os arquivos ultrapassaram o limite de { $limit }, muito mais do que uma matriz

fault-nothing-printed = nenhuma matriz veio na saída padrão, e o comando não tem { "{output}" }
fault-nothing-on-stderr = nenhuma matriz veio na saída de erro
fault-no-output-file = nenhum arquivo de saída foi escrito
fault-empty-output-file = o arquivo de saída está vazio
fault-unreadable = a saída não é uma matriz: { $objection }
fault-no-board = a saída não é uma matriz: nela não há { n-rows } de { $cells ->
    [1] 1 célula
   *[other] { $cells } células
  }
fault-wrong-size = a matriz é de { $actual }, e não de { $expected }
fault-wrong-row-count = a última matriz tem { n-rows }, e não { $expected }
fault-cell-outside = a lista tem a linha { $row }, coluna { $column }, fora de uma matriz de { $size }
fault-wrong-cells = { $wrong ->
    [1] 1 célula de { $cells } difere,
   *[other] { $wrong } células de { $cells } diferem, a primeira
  } na linha { $row }, coluna { $column }
fault-wrong-frame = { $frame ->
    [0] um dos últimos quadros
   *[other] o quadro { $frame }
  } não decorre do anterior: { $cells }
fault-wrong-count = a geração { $generation } tem { $actual ->
    [1] 1 célula viva
   *[other] { $actual } células vivas
  }, e não { $expected }
fault-no-counts = nenhuma linha da saída corresponde ao `count` do perfil
fault-too-few-frames = a saída não tem duas matrizes para comparar entre si
fault-stopped-early = a saída mostra apenas { $shown } de { n-generations }
fault-jumbled = há linhas faltando ou fora do lugar, como quando várias threads ou processos imprimem ao mesmo tempo
fault-start-varies = duas execuções de uma geração deram matrizes diferentes, por isso a matriz inicial não é
    reproduzível
