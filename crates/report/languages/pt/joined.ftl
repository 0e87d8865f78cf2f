### One report from several results folders.

joined-from = Este relatório reúne as pastas { $folders }, medidas na mesma máquina e com os mesmos programas.
joined-overlap = { $configurations ->
    [1] Uma configuração está
   *[other] { $configurations } configurações estão
  } em mais de uma pasta. As amostras não são misturadas. Cada linha vem de uma pasta que mais mediu aquele tamanho e
    número de gerações, a menos que outra tenha encontrado um erro ali.
joined-speedups = { $speedups ->
    [1] Uma aceleração compara
   *[other] { $speedups } acelerações comparam
  } tempos de duas pastas, por isso uma mudança na velocidade da máquina entre elas também entra na conta.
overlap-heading = Medido mais de uma vez
overlap-about = Cada uma destas configurações está em várias pastas, e o relatório se baseia em apenas uma delas.
column-shown = Mostrado
column-left-out = Deixado de fora

side-by-side-title = Jogo da Vida: resultados lado a lado
side-by-side-about = Estas pastas não podem formar uma só tabela. Seus tempos ficam lado a lado, e nenhuma amostra é
    misturada.
column-folder = Pasta
column-machine = Máquina
column-differs = Difere de { $folder } em
apart-machine = máquina
apart-programs = programas
apart-version = versão do programa
apart-unknown-version = talvez a versão do programa
apart-boards = matrizes
apart-engine = compilação ou kernels do lifebench
side-by-side-times = Tempos lado a lado, em { $unit }
side-by-side-key = Entre parênteses está a aceleração em relação ao tempo com 1 thread da mesma linha. As pastas foram
    medidas em momentos diferentes, por isso uma diferença pequena entre duas linhas pode ser da máquina.
side-by-side-key-weak = Onde a matriz cresce com as threads, ela também é multiplicada pelo número de threads.
side-by-side-key-clocks = Algumas linhas são de processos inteiros e outras do motor na memória, por isso seus tempos não
    são comparáveis.
