### What grade says, and the pages of a class.

no-sandbox = o lifebench não é uma sandbox: as entregas são executadas com as suas permissões, a menos que o perfil
    tenha um `prefix`
no-submission = { $file } não é uma pasta nem um arquivo zip, por isso não é uma entrega
not-on-roster = fora da lista da turma, mas com nota: { $names }
graded = { $submission }: { $status }, { $score } de { $max_score }
unchanged = { n-submissions } { $submissions ->
    [1] não mudou e manteve
   *[other] não mudaram e mantiveram
  } o resultado anterior
progress-grading = entregas corrigidas: { $done } de { $all }
grades-kept = Cada nota concluída fica guardada; o mesmo comando continua de onde parou.
grades-written = A planilha de notas está em { $gradebook }, e a página da turma, em { $page }

## Why a submission could not be run

reason-nothing-handed-in = nada foi entregue com este nome
reason-too-large = a entrega ultrapassa o limite de { $limit }
not-unpacked = não é possível extrair a entrega
reason-not-unpacked = { not-unpacked }: { $objection }
reason-zip-files = { not-unpacked }: { $zip } ultrapassa o limite de { $most } arquivos
reason-zip-size = { not-unpacked }: o conteúdo extraído de { $zip } ultrapassa o limite de { $limit }
reason-zip-path = { not-unpacked }: { $zip } tem um caminho que leva para fora dele: { $path }
reason-no-command = a entrega não tem um { $file } com uma linha `run`, e o perfil do trabalho não fornece nenhuma

## Notes, points and questions

grade-ignored-keys = Em { $file }, só contam { $allowed }, por isso o que está em { $ignored } não teve efeito.
grade-too-slow-to-time = O programa não foi cronometrado: em { $workload }, ele demora mais que o limite de { $time }.
grade-not-verified-when-timed = A execução cronometrada, em uma matriz grande, não pôde ser verificada: { $fault }. Isso
    não custa pontos.
grade-not-timed = O programa não foi cronometrado: { $fault }.
score-not-run = não executado
score-no-test = nenhum teste pôde ser executado
score-tests = passou em { $passed } de { n-tests }
score-only-right-programs = só um programa correto é cronometrado
score-not-timed = não foi possível cronometrá-lo dentro dos limites
score-in-doubt = pontos dados na dúvida: { $doubt }
score-ignores-threads = { $doubt }, e o programa ignora o número de threads
speedup-seen = a aceleração com { $threads } threads é de { $value } ({ $low } a { $high }), e a pedida é de { $goal }
doubt-few-cores = esta máquina tem { n-cores }, o que é pouco para { $threads } threads
doubt-no-sequential-run = não há execução com uma thread para comparar
doubt-no-verified-run = o programa passou com matrizes pequenas, mas sua execução cronometrada com uma grande não pôde
    ser verificada
doubt-few-rounds = o programa é lento demais para um número suficiente de rodadas
doubt-shared-cores = { $seen }, mas os núcleos da máquina estavam sendo compartilhados
review-slow = lento demais para terminar { $tests }, o que não custou pontos
review-ignores-threads = parece ignorar o número de threads
review-diagnosis-cut-short = a busca pelo bug ficou sem tempo, o que não custou pontos, e um run_seconds maior permite
    uma busca mais longa
review-no-verdict = não foi possível mostrar se o programa está correto ou errado, por isso esta nota pode estar baixa
    demais
review-speedup = os pontos da aceleração foram dados na dúvida: { $doubt }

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
class-median = Entre as que foram entregues, a nota mediana é { $score } de { $max_score }.
class-reviews-heading = Para você decidir
class-scores-heading = Notas
class-bugs-heading = Os bugs mais comuns
class-ranking-heading = Classificação por tempo
class-ranking-about = O processo inteiro de cada programa correto, com o número de threads em que ele é mais rápido. Os
    programas foram cronometrados um após o outro, por isso cada intervalo é alargado em { $drift } por causa da deriva,
    e programas cujos intervalos então se tocam dividem a mesma posição. Cada máquina tem sua própria classificação.
class-ranking-on = { $workload }, em { $machine }
column-submission = Entrega
column-submissions = Entregas
column-score = Nota
column-tests = Testes
column-bugs-or-cause = Bugs ou causa
column-question = Questão
column-bug = Bug
column-meaning = Significado
column-its-interval = Seu intervalo

## A student's feedback

feedback-title = Avaliação de { $name }
feedback-points = Pontos: { $score } de { $max_score }. { $verdict }
feedback-pass = Todas as matrizes que seu programa devolveu estavam corretas.
feedback-fail = Seu programa foi executado, mas falhou em alguns testes.
feedback-error = Os testes não conseguiram mostrar se seu programa está correto.
feedback-build-failed = Seu programa não compilou.
feedback-missing = Não há entrega.
column-group = Grupo
column-points = Pontos
column-of = De
column-why = Motivo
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
feedback-test-again = Para executar todos os testes de novo, ponha o perfil da disciplina ao lado da pasta da sua
    entrega, e execute isto ali:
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
