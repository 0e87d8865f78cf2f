### What holds an outside program's threads back. A cause follows "por", which no article changes.

limit-start-up = inicialização e E/S
limit-meetings = sincronização das threads
limit-uneven-work = trabalho desigual
limit-contention = contenção
limit-too-few-cores = falta de núcleos

lost-time = Em { $workload }, { $threads } threads dão uma aceleração de { $speedup }{ $is_any_lost ->
    [yes] , ou seja, { $lost } do tempo delas é perdido.
   *[no] , ou seja, nada do tempo delas é perdido.
  }
lost-to-nothing = Isso fica perto do ideal.
above-the-ideal-run = Isso fica acima do ideal, o que costuma vir de ruído ou do cache próprio de cada núcleo.
lost-unclear = Estes tempos não permitem dizer por quê.
lost-to-fixed-core-use = Mais threads não ocuparam mais núcleos, e estes tempos não permitem dizer por quê.
lost-on-shared-cores = Estes tempos não permitem dizer por quê, pois a máquina não deu um núcleo inteiro a cada thread.
lost-to = Cerca de { $shares }.
share-to-cause = { $share } do tempo se perde por { $cause }
lost-to-either = As duas causas são compatíveis com estes tempos, que não permitem distingui-las, por isso o gráfico
    mostra essa parcela como incerta.
lost-from-few-runs = A análise se baseia em poucas repetições; com mais, a conclusão seria mais segura.
lost-needs-other-runs = É possível distinguir mais causas quando tanto os tamanhos quanto os números de gerações variam
    bastante.

cause-in-runs = { $all ->
    [1] Cerca de { $share } do tempo se perde por { $cause } ({ $run }).
   *[other] Em { $runs } das { $all } configurações paralelas, o limite é { $cause }, que chega a cerca de { $share } do
        tempo ({ $run }).
  }
advice-on-start-up = As threads não dividem a inicialização, a leitura e a escrita, nem, em Java e C#, o aquecimento do
    compilador JIT. Leia e escreva linhas inteiras, imprima menos ou execute mais gerações.
advice-on-warm-up = Dentro do cronômetro do próprio programa, isso costuma ser o aquecimento de um compilador JIT ou a
    preparação da matriz. Execute mais gerações.
advice-on-meetings = Esse custo se repete a cada geração, por menor que seja a matriz: em geral é uma barreira, a
    criação de threads, mensagens ou impressão. Crie as threads uma só vez, sincronize-as uma vez por geração ou use
    uma matriz maior.
advice-on-uneven-work = As threads esperam quando uma tem mais linhas que as outras, ou quando parte de cada geração
    roda em uma só thread, como a cópia da matriz. Confira se o número de threads é mesmo usado,
    dê faixas iguais a todas, troque as duas matrizes em vez de copiar
    e inicie todas as threads antes de esperar por qualquer uma.
advice-on-contention = As threads se atrapalham quando dividem um lock ou um contador, escrevem em células vizinhas ou
    disputam a memória. Dê a cada uma sua própria faixa de linhas e seus próprios contadores, sem lock e com um byte
    por célula.
advice-on-too-few-cores = { $has_hyperthreads ->
    [yes] Fisicamente, este processador tem apenas { n-cores }, por isso as threads a mais dividem os circuitos de um
        núcleo ou se revezam.
   *[no] Esta máquina tem { n-cores }, por isso as threads a mais se revezam.
  } Só uma máquina com mais núcleos mostra o que elas podem ganhar.

share-ideal = tempo ideal
share-unclear = incerto
axis-share-of-time = Parcela do tempo da execução
limits-heading = O que limita a aceleração
limits-about = O tempo de cada configuração, em parcelas. O tempo ideal é o sequencial{ $is_weak ->
    [yes] .
   *[no] {" "}dividido pelo número de threads.
  }
    O resto é repartido a partir dos tempos de relógio e de CPU: inicialização e E/S é o tempo de zero gerações, e
    sincronização é o que uma geração perderia em uma matriz sem células. O trabalho desigual deixa núcleos ociosos, e
    a contenção torna as threads mais lentas do que uma só. Uma parcela é incerta quando o ruído ou a máquina podem
    tê-la causado, ou quando duas causas são compatíveis com ela.
column-limited-by = limitada por
limited-by-nothing = nada
