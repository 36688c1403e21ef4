## Cartelle e archivi

archive-link = { $name } è stato escluso: è un collegamento. Consegna il file vero e proprio.
archive-special = { $name } è stato escluso: non è né un file né una cartella.
archive-outside = { $name } è stato escluso: il suo percorso porta fuori dall'archivio.
archive-bad-name = { $name } è stato escluso: il suo nome è vuoto, troppo lungo o non valido.
archive-name-taken = { $name } è stato escluso: un altro file o un'altra cartella ha lo stesso nome.
archive-large-file = { $name } è stato escluso: supera i { $limit } MiB.
archive-encrypted = Impossibile aprire { $name }: è protetto da una password.
archive-unsupported = Impossibile aprire { $name }: è un archivio { $kind }. Usa zip, tar.gz o 7z.
archive-not-one = Impossibile aprire { $name }: non è un archivio zip, tar, tar.gz o 7z.
archive-unreadable = Impossibile leggere { $name }: { $cause }
archive-too-deep = { $name } è stato escluso: gli archivi si aprono solo fino a { $limit } livelli.
archive-over-limits = { $name } è stato escluso: con esso la consegna supera i { $count } file o i { $size } MiB.
archive-too-large = I file superano in tutto i { $limit } MiB.
archive-too-many = Ci sono più di { $limit } file.
archive-more-skipped = Sono stati esclusi altri { $count } elementi.
archive-no-room = Impossibile estrarre { $name } nella cartella temporanea (TMPDIR): { $cause }

## Ciò che una persona deve guardare

class-stray-file = { $name } non appartiene a nessuno studente e non è stato valutato.
class-other-exercise = { $count ->
        [one] Una riga del manifesto riguarda
       *[other] { $count } righe del manifesto riguardano
    } «{ $exercise }», che non è in valutazione.
class-older-file = { $old } è stato escluso, perché { $new } è più recente.
class-empty-upload = La consegna non contiene file.
class-no-exercise = { $name } non è stato valutato: né il nome né la cartella indicano uno tra { $exercises }.
class-several-exercises = { $name } non è stato valutato: può valere per { $exercises }, e la cartella non dice per quale.
class-not-on-roster = Non è nell'elenco, o lì non si distingue da un omonimo.
class-groups-unused = La colonna «{ $column }» dell'elenco non è stata usata. Se i membri condividono una consegna, chiamala «squadra».
class-not-in-gradebook = Non ha una riga nel registro, quindi il voto non vi compare.
class-row-unmatched = La riga { $row }, { $name }, non corrisponde a nessuno studente valutato ed è rimasta com'era.
class-absent = Non è stato consegnato nulla.
class-absent-perhaps = Nessuna consegna risulta a suo nome, ma alcune non corrispondono a nessuno dell'elenco. Una di quelle è sua?
class-nothing-for = Non è stato trovato nulla per { $exercise }.
class-nothing-counts = Per questo esercizio non c'è una consegna valida.
class-order-unknown = Per { $exercise } ci sono più consegne e il loro ordine non è noto, quindi vale la migliore.
class-earlier-counts = { $upload } non ha sorgenti per { $exercise }, quindi vale una consegna precedente.
class-late = { $exercise }: consegna del { $time }, con una penalità del { $penalty }%.
class-too-late = { $exercise }: consegna del { $time }, troppo tardi per valere.
class-too-late-untimed = { $exercise } risulta in ritardo, e le consegne in ritardo non valgono.
class-marked-late-charged = Risulta in ritardo, senza orario: si applica la penalità minima.
class-marked-late-free = Risulta in ritardo, senza orario: non si applica alcuna penalità.
class-no-times = Le consegne non hanno orari, quindi la scadenza non è stata applicata. Li contiene il foglio di Moodle, da indicare con --gradebook.
class-no-time = La consegna non ha orario, quindi vale come puntuale.
class-fails-all = { $exercise } compila, ma non supera nessun caso. Spesso è sbagliato solo il formato dell'output.
class-identical = Sono stati consegnati gli stessi sorgenti.
class-hard-case = { $failed } dei { $built } programmi che compilano non superano { $case }. Confronta il caso con il testo.
class-unscored = La griglia di { $exercise } non è completa in overrides.csv. Finché non lo è, il voto è provvisorio e non entra nel registro.
class-overridden = { $item } è stato fissato a { $points }: { $reason }

topic-fault = Senza voto: errore del giudice
topic-unread = Impossibile da aprire
topic-unmatched = Impossibile da attribuire
topic-no-program = Nessun programma trovato
topic-hard-case = Quasi nessuno lo supera
topic-fails-all = Nessun caso superato
topic-identical = Consegne identiche
topic-roster = Elenco
topic-gradebook = Registro
topic-late = In ritardo
topic-attempts = Più consegne
topic-absent = Non consegnato
topic-unscored = Griglia da compilare
topic-overridden = Voto corretto a mano

## Il riepilogo di un'esecuzione

layout-platform = un archivio di { $name }
layout-repositories = una cartella di repository
layout-plain = una cartella, un file o un archivio a testa
layout-manifest = un manifesto
grade-class = { $heading }: { $count ->
        [one] 1 studente
       *[other] { $count } studenti
    }, da { $layout }
grade-ran = { $count ->
        [one] Eseguito 1 caso
       *[other] Eseguiti { $count } casi
    } in { $ran } consegne distinte su { $all } ({ $course }).
grade-merged = { $count ->
        [one] Unita 1 parte
       *[other] Unite { $count } parti
    }.
grade-shard = La parte { $shard } è finita. Unisci le parti con `judge merge`.
grade-middle = Media { $mean }, mediana { $median }, su { $most }.
grade-moved = Voti cambiati
grade-written = Scritto { $folder }: comincia da report.html.
class-moved-new = nuovo
class-moved-gone = non è più nella classe
class-moved-submission = la consegna è cambiata
class-moved-attempt = vale un altro tentativo
class-moved-passes = ora supera { $cases }
class-moved-fails = ora non supera { $cases }
class-moved-added = casi nuovi: { $cases }
class-moved-removed = casi tolti: { $cases }
class-moved-fault = un errore del giudice è comparso o scomparso
class-moved-points = i punteggi sono cambiati
class-moved-rubric = i punti della griglia sono cambiati
class-moved-lateness = la penalità per il ritardo è cambiata
class-moved-override = una correzione a mano è cambiata
class-moved-scheme = sono cambiati gli esercizi, i loro pesi, la scala o l'arrotondamento

## Il calcolo di un voto

attempt-counts = Valutata: { $upload }
attempt-not-better = Provata, ma non migliore: { $upload }
attempt-replaced = Sostituita da un'altra consegna: { $upload }
attempt-too-late = Troppo tardi per valere: { $upload }
account-deadline = Scadenza: { $time }
account-own-deadline = Scadenza personale: { $time }
account-cases = Casi: superati { $passed } su { $count }
account-group = { $name }: superati { $passed } su { $count }
account-group-all = { $name }, tutto o niente: superati { $passed } su { $count }
account-warnings = Gli avvisi del compilatore costano { $points }, già tolti qui sopra
account-rubric = Alla lettura: { $name }
account-rubric-noted = Alla lettura: { $name } — { $reason }
account-rubric-unscored = Alla lettura, non ancora valutato: { $name }
account-late = Ritardo: { $penalty }% di { $earned }
account-override = Fissato dal docente: { $reason }
account-share = { $title }: { $points } × { $worth }
account-rounded = { $exact }, arrotondato al multiplo di { $step } più vicino
account-rounded-up = { $exact }, arrotondato per eccesso a un multiplo di { $step }
account-rounded-down = { $exact }, arrotondato per difetto a un multiplo di { $step }
account-total = Totale
account-no-mark = Non c'è ancora un voto: il giudice ha avuto un errore, che non dipende dallo studente.
account-provisional = Il voto è provvisorio: ciò che si valuta alla lettura conta 0 finché non è valutato.

## La pagina di uno studente

page-back = Rapporto della classe
page-mark = Come si arriva al voto
page-reading = Valutato secondo questa lettura del testo:
page-repairs = Sistemato prima di compilare
page-warnings = { $count ->
        [one] 1 avviso del compilatore
       *[other] { $count } avvisi del compilatore
    }
page-failed = Casi non superati
page-passed = Casi superati
page-every-case = tutti i casi
page-sources = I sorgenti, come sono stati compilati
page-hint = Suggerimento:
page-rerun = Per rieseguirlo:
page-diff = Atteso (−) e stampato (+)
page-dialogue = Il dialogo, con l'input del programma sottolineato
page-value = Valore
page-expected = Atteso
page-seen = Osservato

## Il rapporto della classe

report-title = Rapporto della classe
report-marks = { $count ->
        [one] 1 studente
       *[other] { $count } studenti
    }
report-mean = Media
report-median = Mediana
report-full-marks = Voto pieno
report-flagged = Segnalati
report-distribution = Studenti per fascia di voto
report-failures = Stesso errore
report-failures-lead = Gli studenti secondo il primo caso che non superano, e come. L'esempio è del primo studente.
report-compiler-said = `{ $error }`
report-no-failures = Nessun programma ha fallito un caso.
report-attention = Da controllare
report-attention-lead = Ciò che il giudice non può decidere da solo.
report-no-attention = Nessuna segnalazione.
report-cases = Casi superati
report-built = { $count ->
        [one] 1 programma compila
       *[other] { $count } programmi compilano
    }
report-hidden = (nascosto)
report-hard = quasi nessuno
report-students = Studenti
report-search = Cerca
report-name = Nome
report-id = Id
report-show-more = Mostra altri
report-more = … e altri { $count }
