### What detect says, and the comments in its profile.

progress-searching = { n-conventions } { $conventions ->
    [1] tentada
   *[other] tentadas
  }
progress-demands = descobrindo o que o programa exige
detected-and-saved = Perfil encontrado após tentar { n-conventions }. Próximo passo:
detected = Perfil encontrado após tentar { n-conventions }. Com -o FILE, ele é salvo para
    `lifebench check --profile FILE`.
detected-sizes = O programa não aceita todos os tamanhos, por isso o perfil o limita aos que ele aceitou nas tentativas.
    Se ele aceita outros, acrescente-os.
detected-threads = O programa recusa { $refused } como número de threads, por isso o perfil deixa isso de fora.
detected-must-divide = O programa recusa matrizes que não se dividem igualmente entre as threads, por isso o perfil as
    deixa de fora.
detected-no-thread-count = O número de threads só é informado ao programa em OMP_NUM_THREADS. Se ele o recebe de outra
    forma, ponha { "{threads}" } nesse ponto do perfil, ou suas threads não serão testadas.
detected-oblongs-not-understood = A resposta a uma matriz não quadrada não decorreu dela, por isso o perfil se limita às
    quadradas. Se o programa deveria aceitar os dois tipos, isso é um bug: defina shapes = "any".
detected-exit-status = O programa termina com o código de saída { $status } depois de devolver a matriz, e o perfil
    permite isso. Um programa bem-sucedido deve terminar com 0: em C, escreva `int main` e `return 0`.
detected-counts-the-start = O programa mostra todas as gerações, e conta a matriz inicial como a primeira. Por isso o
    perfil pede a ele { "{frames}" }, que é o número de gerações mais um.
detected-built-in-generations = O programa calculou { n-generations } em todas as tentativas, por isso o perfil o limita
    a esse número. Assim, menos bugs podem ser identificados. Se ele recebe o número como argumento, ponha
    { "{generations}" } nesse ponto do comando.
detected-torus = O programa une as bordas opostas, por isso o perfil diz que a matriz é um toro. Se o enunciado do seu
    trabalho pede bordas mortas, isso é um bug: defina boundary = "dead".
detected-some-edges-wrap = Apenas { $count } das 4 bordas { $count ->
    [1] dá
   *[other] dão
  } a volta, o que não é uma convenção conhecida, por isso o perfil mantém as bordas mortas.
detected-not-verifiable = Não foi encontrado na saída do programa nada que possa ser verificado, por isso ele será
    cronometrado como não verificado, e o `check` não o aprovará. { hint-what-to-print }.
detected-margins = As linhas e colunas externas de cada quadro nunca mudam, ou apenas copiam a borda oposta. Por isso o
    perfil as trata como uma moldura, e o que fica dentro dela como a matriz.
detected-endless = O programa não terminou enquanto foi observado. O `check` lê o suficiente de sua saída e o encerra,
    mas o `bench-table` não consegue cronometrá-lo.
detected-workload-unknown = O tamanho da matriz ou o número de gerações é fixo no código do programa, e não pôde ser
    observado. Para cronometrá-lo, indique-os em `sizes` e `generations` no perfil.
detected-start-repeats = O programa mostra apenas a última matriz. Ele começa igual em todas as execuções, por isso o
    resultado de uma execução de uma geração faz o papel da matriz inicial.
check-took-a-torus = O programa une as bordas opostas, por isso é verificado como um toro. Se o enunciado do seu
    trabalho pede bordas mortas, isso é um bug: acrescente --boundary dead.
detected-by-check = O programa é compilado e executado assim:
detected-to-save = Para ver ou mudar tudo o que foi encontrado, ou para cronometrar o programa, salve o perfil dele:
start-not-used = A matriz de --start não foi necessária, ou não corresponde à saída do programa, por isso o perfil a
    deixa de fora.
other-programs = É usado o programa em { $main }. A pasta tem { $others ->
    [1] outro, { $names }.
   *[other] outros { $others }, { $are_all ->
        [yes] que são
       *[no] entre eles
      } { $names }.
  } Para usar outro, informe o arquivo dele no lugar da pasta.

## When nothing is proved

undetected = após tentar { n-conventions }, nenhuma foi comprovada para este programa, por isso nenhum perfil foi
    escrito
undetected-not-started = o programa não inicia, por isso nenhum perfil foi escrito
undetected-not-built = o programa não compila, por isso nenhum perfil foi escrito
undetected-furthest = A tentativa que foi mais longe:
undetected-sent-bytes = uma matriz em bytes brutos
undetected-then = Depois: { $ending }.
undetected-ended-normally = o programa terminou normalmente
nothing-came-back = O programa não devolveu nada.
undetected-next = Próximo passo: { $step }
undetected-cut-short = O tempo acabou antes que todas as convenções prováveis fossem tentadas. Com um --timeout maior, a
    busca continua por mais tempo.

hint-built-in-count = Se o número de gerações é fixo no código, faça o programa recebê-lo como argumento.
obstacle-does-not-start = O programa não inicia.
step-does-not-start = compile-o, e confira se o mesmo comando, digitado nesta pasta, o inicia.
obstacle-no-try-finished = Nenhuma tentativa terminou. Pode ser que o programa espere uma tecla, execute para sempre ou
    demore a iniciar.
step-no-try-finished = se ele é apenas lento, use um --timeout maior. Se ele só funciona com certos números de threads,
    use --threads.
obstacle-always-crashes = Todas as tentativas tiveram o mesmo término anormal (crash), não importa o que foi enviado.
    Pode ser que o programa falhe antes de ler a matriz, ou que a espere em um formato que não foi tentado.
step-always-crashes = execute-o manualmente com uma matriz sua. Se ele também falhar assim, procure um vetor muito
    grande na pilha. Se não, ponha essa matriz nesta pasta, onde o `detect` vai aprender com ela.
obstacle-always-fails = Todas as tentativas terminaram em erro. { $are_arguments_guessed ->
    [yes] O mais provável é que o programa espere outros argumentos.
   *[no] O mais provável é que o programa espere a matriz em um formato que não foi tentado.
  }
step-always-fails = { $are_arguments_guessed ->
    [yes] informe os argumentos dele, como em './life { "{input}" } { "{generations}" } { "{threads}" }'. Se, em vez
        disso, ele pergunta os valores, escreva um perfil com as respostas em `stdin`.
   *[no] compare o que foi enviado com um arquivo que ele aceita, e escreva o perfil manualmente.
  } Se ele só funciona com um tamanho ou com certos números de threads, use --sizes ou --threads.
obstacle-reads-no-board = O programa parece não ler nenhuma matriz: ele terminou normalmente com tudo o que foi enviado,
    e não devolveu nenhuma matriz.
obstacle-gives-no-board = O programa não devolveu nenhuma matriz, nem em um fluxo de saída nem em um arquivo.
step-gives-no-board = faça-o imprimir a matriz antes da primeira geração e depois da última. Se ele já faz isso, informe
    a opção que o faz imprimir, se houver, use --sizes se ele só aceita um tamanho, e um --timeout maior se ele é lento.
    Se ele só imprime contagens de células vivas, informe a matriz inicial com --start. { hint-built-in-count }
obstacle-other-size = O programa devolveu uma matriz de { $size }, que não é o tamanho enviado.
step-other-size = se o tamanho é fixo no código, informe-o com --sizes. Se o programa cria sua própria matriz, faça-o
    imprimi-la também antes da primeira geração, ou informe-a com --start.
obstacle-own-board = O programa devolveu matrizes, mas nenhuma tinha relação com a que foi enviada. O mais provável é
    que ele não leia nenhuma matriz e crie a sua própria.
step-own-board = faça-o imprimir a matriz também antes da primeira geração, ou informe-a com --start. Se ele de fato lê
    uma matriz, compare o que foi enviado com um arquivo que ele aceita, e escreva o perfil manualmente.
    { hint-built-in-count }
step-unproved = compare o que foi enviado com um arquivo que o programa aceita, e escreva o perfil manualmente. Se ele
    tem um tamanho fixo no código, informe-o com --sizes.
step-same-for-any-generations = faça o programa receber o número de gerações como argumento, e ponha { "{generations}" }
    nesse ponto do comando.
obstacle-only-one-size = O programa foi entendido com uma matriz de { $size }, e falhou com cada um dos outros tamanhos.
step-only-one-size = se ele foi feito só para esse tamanho, indique isso com --sizes.
obstacle-count-is-one-off = Em todas as tentativas, o programa deu a matriz correta para { n-generations }. Se ele
    deveria calcular { $round }, seu laço erra por um, ou ele imprime o buffer errado. Nenhuma resposta pode mostrar
    qual era o número pretendido.
obstacle-unexplained-number = Um dos números que o programa recebe pode mudar o que ele faz, e não foi possível mostrar
    se esse é o número de threads.
step-unexplained-number = informe o comando com um marcador ou um valor fixo para cada argumento, como em
    './life { "{input}" } { "{generations}" } { "{threads}" }'.

## The profile's comments

profile-about = Como o lifebench opera este programa, segundo o `lifebench detect`. Mude o que não for o pretendido.
profile-proved-board = Comprovado: em uma matriz aleatória, { $is_exact ->
    [yes] todas as células da resposta estavam corretas após 1, 2 e 3 gerações.
   *[no] a resposta decorre da matriz e muda com as gerações, embora nem tudo nela esteja correto.
  }
profile-proved-built-in-count = Comprovado: em matrizes aleatórias, todas as células da resposta estavam corretas para
    { n-generations }.
profile-proved-sizes = Comprovado: a resposta decorre de matrizes de { $sizes }.
profile-assumed-stated-sizes = Suposição: ele aceita os outros tamanhos abaixo.
profile-assumed-any-size = Suposição: ele aceita outros tamanhos também.
profile-assumed-threads = Suposição: { "{threads}" } é o número de threads, o que nenhuma resposta pode mostrar.
profile-assumed-openmp = Suposição: ele obtém o número de threads de OMP_NUM_THREADS, ou não recebe nenhum.
profile-assumed-squares = Suposição: ele foi feito só para matrizes quadradas, pois suas respostas às outras não estavam
    corretas.
profile-assumed-number = Suposição: { $number } serve para cada número que ele pede para algum fim próprio.
profile-stdin = o que é digitado em resposta às suas perguntas
profile-build = se definido, roda primeiro, em uma cópia da pasta deste arquivo
profile-torus = as bordas se unem; se não deveriam, escreva "dead"
profile-dead-edges = ou "torus"
profile-rule = só se a regra pretendida não for a de Conway
profile-no-others = ele não aceita outros
profile-any-shape = também matrizes não quadradas
profile-square = ou "any"
profile-built-in-count = ele não calcula outro número de gerações
profile-must-divide = ele recusa outras matrizes
profile-any-exit-status = ele não termina com o código 0
profile-input-file = o nome que o programa abre
profile-input-argument = A matriz está no arquivo { "{input}" }.
profile-standard-input = A matriz vem pela entrada padrão.
profile-layout = grid, pairs, pgm, bytes, runs ou rle
profile-header = o que vem antes das células
profile-footer = o que vem depois delas
profile-last-newline = a última linha não tem quebra de linha
profile-usual-header = O cabeçalho é { "{rows}" }, ou { "{rows} {columns}" } para uma matriz não quadrada.
profile-input-pair = uma linha para cada célula viva
profile-live-value = o valor de uma célula viva
profile-live = uma célula viva
profile-dead = uma célula morta
profile-separator = entre as células de uma linha
profile-origin = o número da primeira linha e da primeira coluna
profile-output-file = onde o programa deixa a resposta
profile-output-stream = onde o programa imprime a resposta
profile-output-argument = A resposta é a última matriz no arquivo { "{output}" }.
profile-standard-output = A resposta é a última matriz na saída padrão.
profile-ghost-ring = a resposta tem uma célula a mais de cada lado
profile-output-pair = a ordem; qualquer pontuação é aceita
profile-time-pattern = a linha em que o programa informa o próprio tempo
profile-time-unit = s, ms, us ou ns
profile-seen-frames = Observado: ele cria sua própria matriz e mostra uma geração após a outra.
profile-seen-last-board = Observado: ele cria sua própria matriz e mostra a última. A inicial é conhecida, como diz
    `start`.
profile-seen-counts = Observado: ele cria sua própria matriz e imprime contagens de células vivas. Elas são uma
    evidência mais fraca do que matrizes.
profile-seen-nothing = Observado: nada que possa ser verificado.
profile-stdin-each = digitado uma vez a cada geração
profile-stdin-last = digitado por último, para encerrá-lo
profile-folder = onde está o programa, a partir da pasta deste arquivo
profile-its-build = roda primeiro, em uma cópia da pasta do programa
profile-version = a primeira linha da saída vai para o relatório
profile-edges-unseen = ou "torus"; a saída não mostrou qual
profile-verify = exact, frames, population ou none
profile-test-size = o `check` o executa com aproximadamente este tamanho
profile-endless = ele é encerrado quando já mostrou o suficiente
profile-start = como se conhece a matriz inicial
profile-start-pattern = A matriz inicial, em RLE, que fica no canto superior esquerdo:
profile-margins = linhas e colunas que não são células: em cima, embaixo, à esquerda, à direita
profile-window = os quadros mostram só esta parte da matriz
profile-every = gerações de um quadro para o seguinte
profile-count = as linhas que contam as células vivas
