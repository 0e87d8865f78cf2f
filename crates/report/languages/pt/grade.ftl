### What grade says, and the pages of a class.

no-sandbox = o lifebench não é uma sandbox: as entregas são executadas com as suas permissões, a menos que o perfil
    tenha um `prefix`
roster-read = a lista da turma tem { $students ->
    [1] 1 estudante
   *[other] { $students } estudantes
  }, { $with_work } com entrega
roster-key = { $read }, pela coluna `{ $heading }`
graded = { $submission }: { $status }, { $score } de { $max_score }
graded-without-mark = { $submission }: { $status }, ainda sem nota
not-graded = { $submission } não foi corrigida: { $failure }
unchanged = { n-submissions } { $submissions ->
    [1] não mudou e manteve
   *[other] não mudaram e mantiveram
  } o resultado anterior
progress-grading = entregas corrigidas: { $done } de { $all }
grades-kept = Cada nota concluída fica guardada; o mesmo comando continua de onde parou.
grades-written = A planilha de notas está em { $gradebook }, e a página da turma, em { $page }
roster-written = A lista da turma para importar é { $roster }, com as notas na { $column }
filled-column = coluna { $name }, convertidas para os { $scale } pontos dela
filled-column-unscaled = coluna { $name }, onde o lifebench não achou uma escala, por isso estão
    como na planilha de notas
grades-incomplete = não foi possível corrigir { n-submissions } nesta máquina, e a culpa não é de nenhum estudante.
    Resolva a causa acima e execute o mesmo comando de novo

## Why a submission could not be run

reason-nothing-handed-in = nada foi entregue com este nome
reason-too-large = a entrega ultrapassa o limite de { $limit }
not-unpacked = não é possível extrair a entrega
reason-not-unpacked = { not-unpacked }: { $objection }
reason-zip-files = { not-unpacked }: { $zip } ultrapassa o limite de { $most } arquivos
reason-zip-size = { not-unpacked }: o conteúdo extraído de { $zip } ultrapassa o limite de { $limit }
reason-zip-path = { not-unpacked }: { $zip } tem um caminho que leva para fora dele: { $path }
reason-unknown-archive = { not-unpacked }: { $archive } não é um arquivo zip nem tar
reason-nested-too-deep = { not-unpacked }: { $archive } está dentro de outros { $most } arquivos compactados
reason-no-program = nenhum programa em C, C++, Java, C# ou Python foi encontrado na entrega
reason-undetected = o lifebench não encontrou uma forma de testar o programa. { $cause }
reason-not-graded = o lifebench não a corrigiu
reason-no-verdict = os testes não conseguiram mostrar se o programa está correto
reason-no-command = a entrega não tem um { $file } com uma linha `run`, e o perfil do trabalho não fornece nenhuma

## Notes, points and questions

grade-ignored-keys = Em { $file }, o que está em { $ignored } não teve efeito: só o perfil do trabalho pode definir
    isso.
grade-no-files = Ela não contém nenhum arquivo.
grade-files-seen = Seus primeiros arquivos: { $files }.
grade-not-marked-on = { $is_a_console_game ->
    [yes] Um jogo de console não é avaliado em alguns grupos de testes
   *[no] Alguns grupos de testes não puderam ser aplicados a este programa
  }: { $groups }. Os pontos deles são repartidos entre os outros.
grade-too-slow-to-time = O programa não foi cronometrado: em { $workload }, ele demora mais que o limite de { $time }.
grade-not-verified-when-timed = A execução cronometrada, em uma matriz grande, não pôde ser verificada: { $fault }. Isso
    não custa pontos.
grade-not-timed = O programa não foi cronometrado: { $fault }.
score-not-run = não executado
score-no-test = nenhum teste pôde ser executado
score-tests = passou em { $passed } de { n-tests }
score-only-right-programs = só um programa correto é cronometrado
score-not-timed = não foi possível cronometrá-lo dentro dos limites
score-no-threads = o programa não inicia nenhuma thread
score-in-doubt = pontos dados na dúvida: { $doubt }
score-ignores-threads = { $doubt }, e o programa ignora o número de threads
speedup-seen = a aceleração com { $threads } threads é de { $value } ({ $low } a { $high }), e a pedida é de { $goal }
doubt-few-cores = esta máquina tem { n-cores }, o que é pouco para { $threads } threads
doubt-no-sequential-run = não há execução com uma thread para comparar
doubt-no-verified-run = o programa passou com matrizes pequenas, mas sua execução cronometrada com uma grande não pôde
    ser verificada
doubt-few-rounds = o programa é lento demais para um número suficiente de rodadas
doubt-not-timed = não foi possível cronometrar o programa dentro dos limites
doubt-shared-cores = { $seen }, mas os núcleos da máquina estavam sendo compartilhados
review-slow = lento demais para terminar { $tests }, o que não custou pontos
review-ignores-threads = parece ignorar o número de threads
review-diagnosis-cut-short = a busca pelo bug ficou sem tempo, o que não custou pontos, e um run_seconds maior permite
    uma busca mais longa
review-no-verdict = não foi possível mostrar se o programa está correto ou errado, por isso esta nota pode estar baixa
    demais
review-no-mark = ainda não tem nota
review-no-threads = não inicia nenhuma thread, e por isso não tem os pontos delas
review-earlier-attempts = só a última tentativa foi corrigida, e o download tem uma anterior
review-build-was-guessed = não compilou, e o comando foi escolhido pelo lifebench: os erros do compilador estão na
    avaliação
review-may-build-elsewhere = ainda não tem nota: a compilação pede uma ferramenta, uma biblioteca, um compilador mais
    novo ou um sistema que esta máquina não tem
review-several-programs = contém vários programas: { $graded } foi corrigido, e não { $others }
review-not-tried = não testado
review-archive-left-shut = um arquivo compactado dentro dela não foi examinado ({ $reason })
review-upload-replaced = { $latest } foi considerado um envio posterior de { $earlier }, que ficou de fora
review-tested-only-within = o programa só permitiu um teste mais restrito: { $demands }
concern-stale = os arquivos, o perfil ou a versão mudaram desde a correção, por isso a nota não vai para a lista da turma
review-speedup = os pontos da aceleração foram dados na dúvida: { $doubt }
concern-failure = o lifebench não conseguiu corrigi-la nesta máquina: { $failure }
concern-not-graded = ainda não foi corrigida
concern-not-on-roster = não corresponde a um único estudante da lista da turma
concern-no-submission = este arquivo não é pasta, arquivo compactado nem código-fonte, e por isso não é a entrega de
    ninguém
concern-changed-since-mark = os arquivos, ou o modo como o download os compacta, mudaram desde que você deu a sua
    nota, que continua valendo
concern-mark-unclaimed = você deu uma nota a este nome ou id, que ninguém tem nesta execução
concern-work-is-gone = a entrega não está neste download, por isso a nota anterior é mantida na planilha de notas, a
    menos que você acrescente --again. Só uma nota dada por você vai para a lista da turma
concern-grade-unclaimed = esta pasta tem uma nota anterior de alguém que não está neste download nem numa lista da turma,
    e por isso não consta da planilha de notas
concern-roster-had-a-grade = a lista da turma tinha { $cell } para ela, que { $is_kept ->
    [yes] foi mantido
   *[no] a nova nota substitui
  }
concern-grade-column = Não há um novo { $file } até você indicar a coluna com --grade-column: as notas poderiam ir em
    { $headings }. Nada será corrigido duas vezes.
concern-roster-not-renewed = { $file } é de uma execução anterior e pode não ter as notas mais recentes.
concern-most-wrap = { $wrapping } dos { $checked } programas testados têm bordas que dão a volta, e perdem pontos por
    isso. Se foi isso que você pediu, acrescente --boundary torus.
concern-console-game = foi avaliada como jogo de console, sem threads, enquanto a maior parte da turma as usa

## The class's page

class-title = Jogo da Vida: a turma
class-summary = { n-submissions }: { $counts }.
class-passed = { $count ->
    [1] 1 aprovada
   *[other] { $count } aprovadas
  }
class-failed = { $count ->
    [1] 1 reprovada
   *[other] { $count } reprovadas
  }
class-not-run = { $count } sem veredito
class-not-built = { $count } com falha na compilação
class-missing = { $count } faltando
class-median = Entre as que foram entregues e têm nota, a mediana é { $score } de { $max_score }.
class-reviews-heading = O que examinar
class-nothing-to-review = Nada precisa da sua decisão.
class-how-to-settle = Para decidir uma linha, passe a --marks um arquivo com as colunas submission, score e comment.
class-no-mark = ainda sem nota
class-by-teacher = nota dada por você, de { $max_score }
class-stale = desatualizada, de { $max_score }
class-late = atrasada
class-scores-heading = Notas
class-bugs-heading = Os bugs mais comuns
class-ranking-heading = Classificação por tempo
class-ranking-about = O processo inteiro de cada programa correto, com o número de threads em que ele é mais rápido. Os
    programas foram cronometrados um após o outro, por isso cada intervalo é alargado em { $drift } por causa da deriva,
    e programas cujos intervalos então se tocam dividem a mesma posição, mesmo por meio de um terceiro. Um tempo com
    execuções de menos para ter um intervalo pode errar em até { $doubt }×. Cada máquina tem sua própria classificação.
    As opções do compilador podem ser diferentes, e estão na avaliação de cada um.
class-ranking-on = { $workload }, em { $machine }
column-submission = Entrega
column-submissions = Entregas
column-score = Nota
column-tests = Testes
column-bugs-or-cause = Bugs e observações
column-bug = Bug
column-meaning = Significado
column-its-interval = Seu intervalo

## A student's feedback

feedback-title = Avaliação de { $name }
feedback-points = Pontos: { $score } de { $max_score }. { $verdict }
feedback-no-mark = Ainda sem nota: quem corrige vai examinar a entrega. { $verdict }
feedback-teachers-points = Pontos: { $score } de { $max_score }, dados por quem corrige. { $verdict }
feedback-teachers-comment = Comentário de quem corrige:
feedback-automatic-heading = Pontos dos testes, substituídos por quem corrige
feedback-sure-heading = Pontos até agora
feedback-sum = Soma
feedback-pass = Todas as matrizes que seu programa devolveu estavam corretas.
feedback-fail = Seu programa foi executado, mas falhou em alguns testes.
feedback-error = Os testes não conseguiram mostrar se seu programa está correto.
feedback-build-failed = Seu programa não compilou.
feedback-missing = Não há entrega.
column-group = Grupo
column-points = Pontos
column-of = De
column-why = Motivo
feedback-recipe-heading = O que foi testado
feedback-folder = O programa está em { $folder }, onde um arquivo compactado conta como pasta.
feedback-files = { $is_detected ->
    [yes] O lifebench escolheu os comandos abaixo e estes arquivos:
   *[no] Seus arquivos-fonte:
  } { $files }.
feedback-game = O trabalho tem a regra { $rule } e { $wraps ->
    [yes] bordas que dão a volta
   *[no] células mortas além das bordas
  }.
feedback-passed-over = Sobre a sua entrega: { $choice }.
feedback-built-by = Foi compilado com:
feedback-run-by = Foi executado com:
feedback-constants = Em uma cópia dos fontes, estas constantes foram definidas para cada execução:
feedback-furthest-heading = O que foi tentado
feedback-detect-again = Para tentar de novo, execute isto na pasta do seu programa, com as opções citadas acima. Se o
    comando gravar o arquivo, entregue-o junto com o programa:
feedback-build-heading = A compilação
feedback-build-again = Para reproduzir, execute isto na pasta da sua entrega:
feedback-build-printed = A compilação imprimiu:
feedback-findings-heading = O que foi encontrado
feedback-evidence-heading = { $has_run ->
   *[yes] A menor falha
    [no] A primeira execução
  }
feedback-own-board-heading = A primeira falha, tendo como entrada a matriz anterior do próprio programa
feedback-save-input = Para reproduzir, salve esta entrada com o nome que aparece no comando abaixo:
feedback-then-run = Depois, execute:
feedback-large-input = A entrada é uma matriz aleatória, grande demais para ser mostrada inteira:
feedback-was-run = O programa foi executado assim:
feedback-try-detect = Se seu programa recebe ou devolve a matriz em outro formato, `lifebench detect` encontra um perfil
    para ele. Entregue esse perfil como lifebench.toml.
feedback-test-again = Para executar todos os testes de novo, execute isto na pasta do seu programa{ $has_profile ->
    [yes] , com o perfil da disciplina na pasta acima
   *[no] {""}
  }:
feedback-times = O processo inteiro em { $workload }, como a mediana de { n-runs }{ $has_interval ->
    [yes] , com seu intervalo de 95%
   *[no] , o que é pouco para um intervalo
  }. { $is_own_board ->
    [yes] O programa criou suas próprias matrizes.
   *[no] Cada execução teve uma matriz nova, com as sementes a partir de { $seed }.
  } Máquina: { $machine }.
feedback-chart = Tempo por número de threads
feedback-time-again = Para cronometrar por conta própria, copie o perfil para a pasta da sua entrega. Se você tem um
    lifebench.toml, ponha as linhas dele no lugar das do perfil. Depois, execute:
feedback-time-here = Para cronometrar por conta própria, execute isto na pasta do seu programa:
