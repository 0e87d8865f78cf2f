time-on-threads = { $time } com { n-threads }
finding-one-core = O programa mantém só cerca de um núcleo ocupado ({ $cores } em média), mesmo quando recebe
    { $threads } threads. Ou ele ignora esse número, ou suas threads quase não trabalham ao mesmo tempo, como ocorre
    quando uma geração é breve demais para ser dividida.
finding-several-cores = O programa mantém cerca de { $cores } núcleos ocupados, quer receba 1 thread, quer { $threads }.
    Portanto, parece ignorar esse número, e a execução chamada de sequencial não o é.
finding-largest-run = A maior { $is_largest_of_all ->
   *[yes] execução
    [no] execução concluída
  }, { $board } por { n-generations }, leva { $times }{ $is_unsure ->
    [yes] , mas houve poucas repetições para ter certeza.
   *[no] .
  }
finding-no-sequential-run = Sem uma execução com 1 thread, não há aceleração a calcular.

gain-faster = atingem { $typical } a velocidade de uma
gain-slower = atingem apenas { $typical } a velocidade de uma
gain-weak = realizam, a cada segundo, { $typical } o trabalho de uma
finding-speedup = { $threads } threads { $gain }.
finding-typical-speedup = { $threads } threads tipicamente { $gain }, com acelerações de { $lowest } a { $highest }.

speedup-on-threads = { $speedup } com { $threads } threads
finding-beyond-the-cores = { $is_no_help ->
    [yes] Mais threads do que núcleos tipicamente não trazem ganho adicional: a aceleração é de { $speedups }.
   *[no] Com mais threads do que núcleos, a aceleração típica é de { $speedups }.
  }
finding-in-doubt = { $is_single ->
    [yes] Mas uma única execução de cada não permite dizer quanto disso é ruído.
   *[no] Mas tão poucas execuções não permitem dizer quanto disso é ruído.
  }

finding-efficiency = Com { $threads } threads, a eficiência típica é de { $efficiency }.
finding-extremes = Com { $threads } threads, a aceleração é menor em { $lowest } e maior em { $highest }.
finding-slower = Em { $rows } de { $of } configurações paralelas, as threads deixaram o programa claramente mais lento
    que o modo sequencial.
finding-failures = Configurações que falharam, deram resultado errado ou esgotaram o tempo: { $rows } de { $of }.
finding-not-run = Configurações não executadas: { $rows } de { $of }.

verified-not-at-all = Os tempos de { $program } não foram verificados: nada em sua saída mostra se as matrizes calculadas
    estão corretas.
verified-by-frames = O programa { $program } criou suas próprias matrizes. Em cada execução cujo tempo é mostrado, cada um dos últimos quadros
    decorreu do anterior, célula por célula.
verified-by-counts = O programa { $program } criou suas próprias matrizes. Em cada execução cujo tempo é mostrado, as contagens de células vivas
    estavam corretas para a matriz inicial, o que é uma evidência mais fraca do que uma matriz.
verified-from-its-start = O programa { $program } criou suas próprias matrizes. Em cada execução cujo tempo é mostrado, a matriz final decorreu
    da inicial, célula por célula.
