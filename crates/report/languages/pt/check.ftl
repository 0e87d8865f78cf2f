### What check finds.

setting = { $size }, { n-generations }, { n-threads }{ $is_poisoned ->
    [yes] , com o heap preenchido com lixo
   *[no] { "" }
  }
progress-first-board = a primeira matriz: { $setting }
progress-test = { $test }: { $setting }
progress-diagnosis = procurando a causa: { $setting }
progress-shrinking = procurando uma falha menor: { $setting }

check-pass = APROVADO: { $passed } de { n-tests } { $passed ->
    [1] deu
   *[other] deram
  } { $evidence ->
    [frames] quadros que decorrem cada um do anterior
    [population] as contagens corretas de células vivas
   *[board] as matrizes corretas
  }, em { n-runs }: { $names }.
check-not-verified = NÃO VERIFICADO: o programa pode ser cronometrado, mas não se sabe se ele está correto.
check-fail = REPROVADO: { $failed } de { n-tests } { $failed ->
    [1] falhou
   *[other] falharam
  }.
check-unfinished = ERRO: os testes não mostram o bastante para dizer se o programa está correto.
check-error = ERRO: não foi possível operar o programa, por isso não se sabe se ele está correto.
check-not-right = o programa não está correto
check-not-checked = não foi possível verificar o programa
check-bug = Bug: { $bug }. { $advice }.
check-then-mend = Depois de corrigir isso, veja o restante:
check-demands = O veredito vale dentro destes limites, e nada mais foi testado:
check-evidence = Evidência: { $evidence }.
check-first-run = A primeira execução, em { $failure }.
check-smallest-failure = { $is_own_board ->
    [yes] A primeira falha ocorre em { $failure }. Abaixo, a entrada é a matriz anterior do próprio programa.
   *[no] A menor falha encontrada ocorre em { $failure }.
  }
the-cause = A causa: { $cause }.
the-build-was = Comando de compilação:
the-build-printed = A compilação imprimiu:
input-was-sent = Esta entrada foi enviada:
this-came-back = O programa devolveu isto:
try-detect = Se o programa recebe ou devolve a matriz de outra forma, este comando descobre como:
reproduce = A entrada foi salva como { $saved }. { $has_build ->
    [yes] Para reproduzir, compile o programa e execute:
   *[no] Para reproduzir:
  }
reproduce-with-copy = A entrada foi salva como { $saved }. { $has_build ->
    [yes] Para reproduzir, compile o programa, copie esse arquivo para { $file } e execute:
   *[no] Para reproduzir, copie esse arquivo para { $file } e execute:
  }
reproduce-own = { $has_build ->
    [yes] Para ver isso de novo, compile o programa e execute:
   *[no] Para ver isso de novo:
  }
reproduce-with-constants = Para ver isso de novo, execute este comando com { $constants } no código-fonte:
for-the-right-board = Para obter a matriz correta:

picture-input = entrada
picture-expected = esperado
picture-actual = obtido
picture-differs = X = difere
picture-part = (linhas { $top } a { $bottom }, colunas { $left } a { $right })

## Tests and notes

column-test = Teste
column-result = Resultado
column-what-happened = O que aconteceu
test-failed-with-seed = { $setting }, semente { $seed }: { $fault }
test-only-anothers-fault = suas matrizes erradas vêm de um bug que conta contra outro teste
test-shows-nothing = não foi encontrado na saída nada que possa ser verificado. { hint-what-to-print }
test-rows-in-another-order = as linhas estão corretas, mas vieram em outra ordem em todas as execuções. Elas podem estar
    sendo reunidas de forma errada, ou impressas por vários processos ao mesmo tempo. Faça um único processo imprimir
    todas
test-not-detected = não foi encontrada uma forma de dar uma matriz ao programa, nem de ler a dele
hint-what-to-print = Faça o programa imprimir a matriz antes da primeira geração e depois da última, como linhas de 0 e
    1
test-skipped = uma execução anterior com { n-threads } teve de ser encerrada
test-too-long = com { $setting }, a execução levaria mais de { $time }

note-slow = O que não foi testado até o fim: { $tests }. Aí o programa precisa de mais tempo ou memória do que o
    permitido, o que não é um defeito. Com um `--timeout` maior, `lifebench check` dá mais tempo a ele.
note-ignores-threads = { $threads ->
    [1] O programa usou uma única thread, tanto ao receber { $fewest } quanto ao receber { $most }. Se ele inicia threads,
        confira se o número chega até ele e se o OpenMP está ativado na compilação.
   *[other] O programa parece ignorar o número de threads: ele teve { n-threads }, somando todos os seus processos, tanto
        ao receber { $fewest } quanto ao receber { $most }. Se ele recebe esse número como argumento, ponha
        { "{threads}" } nesse ponto do comando. Goroutines, e tarefas no pool de um runtime, dão essa impressão mesmo
        quando o número é usado.
  }
note-groups-never-finished = Nenhuma execução terminou nos testes de { $groups }. Execute `lifebench check` com um
    `--timeout` maior.
note-threads-never-finished = Nenhuma execução terminou com o número de threads igual a { $counts }. Pode ser que o
    programa nunca termine nesse caso, ou que precise de `lifebench check` com um `--timeout` maior.
note-stalled = Foi preciso encerrar { $stalls } de { n-runs }, depois de muito mais tempo do que as outras levaram.
    { $is_fault ->
    [yes] Isso é frequente demais para ser uma pausa da máquina.
   *[no] Depois, a mesma entrada deu uma resposta, por isso pode ter sido uma pausa, e não conta contra o programa.
  }
note-exit-status = O programa devolve a matriz e depois termina com o código de saída { $status }, e não 0. Isso não
    conta contra a matriz. Em C, escreva `int main` e `return 0`; até lá, o `bench-table` precisa de
    `any_exit_status = true` no perfil.
note-fails-after-the-right-board = Cada execução que falhou havia dado a matriz correta antes de falhar. Veja o que o
    programa faz por último, como liberar memória ou fazer o join das threads.
note-varies-on-one-thread = Mesmo com uma thread, { evidence-varies }. Procure memória que nunca é inicializada, uma
    matriz inicial aleatória ou threads que o programa cria por conta própria.
note-refuses-oblong-boards = O programa recusa matrizes não quadradas. Se isso é permitido, ponha `shapes = "square"` no
    perfil dele.
note-refuses-uneven-bands = O programa recusa matrizes que não se dividem igualmente entre as threads. Se isso é
    permitido, ponha `threads_divide_rows = true` no perfil dele.
note-only-uneven-bands-fail = Não foi possível identificar um bug, mas todas as falhas ocorrem em matrizes cujas linhas
    não se dividem igualmente entre as threads. Veja quem calcula as linhas que sobram.
note-diagnosis-out-of-time = A busca pela causa foi interrompida após { $time }, por isso pode não ter identificado
    todos os bugs. Para uma busca mais longa, execute `lifebench check` com um `--timeout` maior.
note-no-known-bug = { $is_right_on_one_thread ->
    [yes] As falhas não correspondem a nenhum bug conhecido. Todas as execuções com uma thread estão corretas.
   *[no] As falhas não correspondem a nenhum bug conhecido.
  }
note-generations-seen = { $starts ->
    [1] O veredito se baseia em { n-generations } a partir de 1 matriz inicial.
   *[other] O veredito se baseia em { n-generations } a partir de { $starts } matrizes iniciais.
  }
note-all-cases-seen = Todos os 18 casos da regra ocorreram: uma célula viva e uma morta, cada uma com 0 a 8 vizinhos.
note-cases-unseen = { $seen } dos 18 casos da regra { $seen ->
    [1] ocorreu
   *[other] ocorreram
  }. O que não ocorreu, e por isso não foi testado: { $cases }.{ $is_weak ->
    [yes] { " " }Uma matriz inicial maior ou aleatória testaria mais.
   *[no] { "" }
  }
case-live = uma célula viva com { $neighbours }
case-dead = uma célula morta com { $neighbours }
note-start-too-weak = Nenhum defeito foi visto, mas a matriz inicial do programa não mostra o bastante da regra para uma
    aprovação. Comece com uma matriz aleatória, ou pelo menos com um glider.
note-only-counts = Só foram vistas contagens de células vivas. Elas são uma evidência mais fraca do que matrizes, pois
    uma matriz errada pode ter a contagem correta, e raramente mostram qual é o bug.
note-not-tested = Não testado, o que não conta contra o programa: { $setting }, caso em que { $fault }.
note-wrong-in-some-runs = O defeito apareceu em { $wrong } de { n-runs }. Ele pode depender de um padrão raro, ou vir de
    memória que nunca é inicializada.

## Why the answers do not show that the program understood its input

doubt-no-board = Nenhuma matriz veio em resposta a uma matriz aleatória, por isso o programa pode não ter entendido a
    entrada.
doubt-empty-boards = Todas as matrizes voltaram vazias, por isso o programa pode não ter entendido a entrada.
doubt-unchanged-boards = Todas as matrizes voltaram como foram enviadas. O programa pode não ter entendido os símbolos
    ou o número de gerações, ou então imprime a matriz inicial.
doubt-unrelated-boards = As matrizes que voltaram não decorrem das que foram enviadas. Pode ser que o programa leia a
    entrada de outra forma, ou crie sua própria matriz.
doubt-swapped-symbols = As matrizes estariam corretas se vivas e mortas fossem trocadas, por isso o perfil pode estar
    com os símbolos invertidos.
doubt-misread = Sem que nenhuma geração fosse pedida, o programa devolveu a matriz com algumas células alteradas. Logo,
    ele não lê o arquivo como foi escrito, ou não imprime tudo o que leu.
doubt-no-births = Nenhuma célula morta ganhou vida. O programa pode não conhecer o símbolo enviado para uma célula
    morta, ou então sua regra não tem nascimentos.
doubt-not-after-its-count = O número de gerações não é informado ao programa, e suas matrizes não são as que a regra dá.
    Ele pode ter um bug, ou ler a entrada de outra forma, e só uma execução de uma geração pode mostrar qual é o caso.
    Faça-o receber o número como argumento.
doubt-count-varies = Segundo o perfil, o número de gerações é fixo no código, mas uma matriz estava correta para outro
    número. Pode ser que o programa pare antes do fim, erre a contagem com várias threads ou obtenha o número de outro
    lugar.
doubt-count-not-shown = Todas as matrizes corretas haviam se estabilizado antes da última geração, por isso nada mostra
    que o programa calcula tantas gerações quantas o perfil diz. Faça-o receber esse número como argumento.
doubt-same-for-any-generations = A resposta é a mesma para qualquer número de gerações, por isso pode ser que o programa
    não esteja recebendo esse número da forma que espera.
doubt-frames-stand = O programa mostra a mesma matriz repetidamente. Ele pode ter um bug, ou precisar de outra resposta
    para continuar: veja `stdin_each` no perfil dele.
doubt-frames-unrelated = As matrizes posteriores do programa não se parecem em nada com o que a regra faz das
    anteriores. Ele pode ter um bug, pular gerações ou recomeçar, ou sua saída pode ter sido lida de forma errada.
    Faça-o imprimir todas as gerações.

## What a profile demands. Each is an item of a list.

demand-sizes = apenas matrizes de { $sizes }
demand-square-boards = apenas matrizes quadradas
demand-generations = apenas execuções de { n-generations }
demand-threads = apenas { $counts } como número de threads
demand-threads-divide-rows = apenas matrizes cujas linhas se dividem igualmente entre as threads
demand-no-thread-count = nenhum número de threads além de OMP_NUM_THREADS, de modo que, sem OpenMP, só o número padrão
    do programa foi executado (ponha { "{threads}" } no comando para testar os outros)
demand-its-own-start = apenas as matrizes que o próprio programa criou
demand-small-boards = sem matrizes grandes
demand-no-edges = sem as bordas, onde não se viu vida
demand-either-edges = bordas mortas ou um toro, pois o perfil não indica nenhum dos dois
demand-not-the-first-generation = sem a primeira geração, cuja matriz fez o papel da inicial, de modo que uma geração a
    mais ou a menos não seria notada
demand-torus = um toro, cujas bordas se unem
demand-counts-the-start = uma contagem de gerações que inclui a matriz inicial
demand-no-last-newline = um arquivo sem quebra de linha após a última linha

## Each bug in a few words, and where to look for it

bug-wrapped-edges = as bordas dão a volta
advice-wrapped-edges = As células fora da matriz estão mortas, por isso o índice de um vizinho não deve dar a volta com
    %. Se o enunciado pede um toro, teste com --boundary torus
bug-joined-rows = o fim de uma linha está ligado à linha seguinte
advice-joined-rows = Em um vetor unidimensional, teste a coluna, além do índice
bug-frozen-ring = o anel externo está congelado
advice-frozen-ring = A primeira e a última linha, e a primeira e a última coluna, também precisam ser calculadas
bug-wiped-ring = o anel externo é apagado
advice-wiped-ring = A primeira e a última linha, e a primeira e a última coluna, fazem parte da matriz e precisam ser
    calculadas
bug-extra-generation = uma geração a mais
advice-extra-generation = Procure um <= no laço das gerações
bug-missing-generation = uma geração a menos
advice-missing-generation = Veja os limites do laço, e qual buffer é escrito na saída
bug-in-place = atualização na própria matriz
advice-in-place = As células novas sobrescrevem as antigas, de que os vizinhos ainda precisam; use um segundo buffer
bug-transposed = linhas e colunas estão trocadas
advice-transposed = Veja a ordem dos índices, e procure uma dimensão no lugar da outra, como no limite de um laço ou no
    passo (stride) de um vetor unidimensional
bug-leftover-rows = linhas que sobram
advice-leftover-rows = Quando a matriz não se divide igualmente entre as threads, alguma delas ainda precisa calcular o
    resto
bug-seams = erros nas emendas entre as faixas
advice-seams = Veja a primeira e a última linha de cada faixa, e o que ela vê das faixas vizinhas
bug-race = os resultados variam entre execuções (condição de corrida)
advice-race = Todas as threads precisam terminar uma geração antes que qualquer uma comece a próxima, e não devem
    compartilhar nenhum contador ou índice
bug-wrong-rule = a regra está errada
advice-wrong-rule = Veja as comparações com a contagem de vizinhos
bug-wrong-neighbours = são contados os vizinhos errados
advice-wrong-neighbours = Veja os deslocamentos: cada um dos oito uma vez, e nunca a própria célula
bug-edge-cells = algumas células na borda ou junto dela estão erradas
advice-edge-cells = Veja quais células contam como vizinhas nessa borda ou canto e do lado de fora, como com `> 0` no
    lugar de `>= 0`
bug-unwritten-cells = algumas células nunca são escritas
advice-unwritten-cells = Todos os ramos do código precisam escrever na próxima matriz, que ainda contém uma geração mais
    antiga
bug-uninitialised-memory = a memória é lida antes de ser inicializada
advice-uninitialised-memory = malloc, new[] e vetores locais não dão memória zerada; use calloc, ou zere a borda e os
    dois buffers
bug-large-boards = matrizes grandes dão errado
advice-large-boards = Procure um vetor de tamanho fixo, um buffer de linha curto ou um índice de 16 bits
bug-deadlock = o programa nunca termina (deadlock)
advice-deadlock = Procure um signal que deveria ser um broadcast, uma barreira que uma thread pula ou um envio
    bloqueante que ninguém recebe

## Evidence. Each is a clause, with no full stop. A $place of an edge or a corner may have either gender.

evidence-next-generation = cada matriz errada é a matriz correta da geração seguinte
evidence-one-step-for-none = quando se pedem 0 gerações, o programa calcula uma
evidence-generation-before = cada matriz errada é a matriz correta da geração anterior
evidence-first-generation = a matriz nunca passa da primeira geração, como se os buffers não fossem trocados
evidence-one-step-for-two = quando se pedem 2 gerações, o programa calcula uma
evidence-new-states = cada célula decorre dos estados novos dos vizinhos que vêm antes dela e dos estados antigos dos
    demais
evidence-mirrored = cada resultado aparece na posição com a linha e a coluna trocadas
evidence-oblong = matrizes quadradas não têm este defeito, visto em { $failure }
evidence-large = matrizes pequenas não têm este defeito, visto em { $failure }
evidence-nothing-survives = nenhuma célula viva jamais sobrevive, como quando uma sobrevivente não é escrita em um
    buffer que começou com células mortas
evidence-live-keeps-older-state = uma célula viva com { $live } fica com o estado de duas gerações atrás
evidence-dead-keeps-older-state = uma célula morta com { $dead } fica com o estado de duas gerações atrás
evidence-both-keep-older-state = uma célula viva com { $live }, ou uma célula morta com { $dead }, fica com o estado de
    duas gerações atrás
evidence-no-count-decides = o resultado decorre dos oito vizinhos, mas nenhuma contagem deles o explica
evidence-only-later = da segunda geração em diante, { $flaw }
evidence-hidden-ring = as bordas estariam corretas se houvesse em volta da matriz um anel de células que nunca é
    impresso, com células vivas que { $is_frozen ->
    [yes] nunca mudam
   *[no] mudam (se os quadros devem mostrar só uma parte da matriz, indique o tamanho deles em `window`)
  }
evidence-second-buffer = a partir de todas as matrizes iniciais, a primeira geração estava correta e a segunda estava
    errada nas bordas, como quando a borda do segundo buffer nunca é inicializada
evidence-near-edges = todas as células erradas estão nas duas linhas ou colunas mais externas
evidence-one-frame = o programa desenhou o primeiro quadro, depois manteve um núcleo ocupado, e { $fault }
evidence-new-memory = o resultado de { $setting } muda quando a memória nova é preenchida com outros bytes
evidence-varies = a mesma entrada ({ $setting }) deu resultados diferentes
evidence-varies-on-own-threads = { evidence-varies }, e o programa teve { $threads } threads, embora só uma tenha sido
    pedida
evidence-hangs = com { $setting }, { $fault }, embora outras execuções tenham terminado
evidence-uneven-board = as matrizes que se dividem igualmente entre as threads voltam inteiras, mas não a de
    { $failure }
evidence-leftover-rows = com { $setting }, a divisão deixa { n-rows } de sobra, e os erros estão ali
evidence-leftover-columns = com { $setting }, a divisão deixa { $columns ->
    [1] 1 coluna
   *[other] { $columns } colunas
  } de sobra, e os erros estão ali
evidence-seams = com mais threads, como em { $setting }, toda célula que muda fica junto de uma fronteira entre duas
    faixas

neighbours = { $list } { $is_one ->
    [yes] vizinho
   *[no] vizinhos
  }
rule-also-born = uma célula morta também nasce com { $neighbours }
rule-not-born = uma célula morta não nasce com { $neighbours }
rule-also-survives = uma célula viva também sobrevive com { $neighbours }
rule-dies = uma célula viva morre com { $neighbours }

evidence-counts-itself = uma célula conta a si mesma
evidence-miscounted = { $times ->
    [0] { $place } nunca é contado
   *[other] { $place } é contado duas vezes
  }
neighbour-upper-left = o vizinho superior esquerdo
neighbour-upper = o vizinho de cima
neighbour-upper-right = o vizinho superior direito
neighbour-left = o vizinho da esquerda
neighbour-right = o vizinho da direita
neighbour-lower-left = o vizinho inferior esquerdo
neighbour-lower = o vizinho de baixo
neighbour-lower-right = o vizinho inferior direito

edges-frozen = nenhuma célula do anel externo jamais muda
edges-wiped = todas as células do anel externo voltam mortas
edges-joined-rows = uma célula na ponta de uma linha conta as células da ponta oposta das linhas vizinhas
edges-top-to-bottom = a borda superior vê a inferior
edges-left-to-right = a borda esquerda vê a direita
edges-dead-on-torus = o programa tem bordas mortas, mas em um toro cada borda precisa se unir à oposta
place-top = a borda superior
place-bottom = a borda inferior
place-left = a borda esquerda
place-right = a borda direita
place-centre = o centro
place-upper-left = o canto superior esquerdo
place-upper-right = o canto superior direito
place-lower-left = o canto inferior esquerdo
place-lower-right = o canto inferior direito
beyond-dead-cells = { $place } vê células mortas do lado de fora
beyond-opposite-edge = { $place } vê a borda oposta
beyond-next-row = { $place } vê a ponta oposta da linha seguinte
beyond-own-copies = { $place } vê cópias de si do lado de fora
beyond-live-cells = { $place } vê células vivas do lado de fora
beyond-frozen = { $place } nunca muda
beyond-wiped = { $place } está sempre sem vida
beyond-unknown = { $place } tem erro
