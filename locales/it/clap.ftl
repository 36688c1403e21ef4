# L'aiuto e gli errori della riga di comando. Il testo inglese è nei commenti di src/cli e in clap.

clap-usage = Uso
clap-commands = Comandi
clap-arguments = Argomenti
clap-options = Opzioni
clap-shared-options = Opzioni comuni
clap-default = [predefinito: { $value }]
clap-values = [valori: { $values }]
clap-exit-codes = Codici di uscita: 0 tutto bene, 1 qualcosa non ha superato la prova, 2 uso sbagliato, corso da correggere o guasto del giudice.

clap-mistake = { $kind ->
    [MissingRequiredArgument] manca { $argument }
    [UnknownArgument] `{ $argument }` non è previsto qui
    [InvalidSubcommand] non c'è un comando di nome `{ $argument }`
    [InvalidValue] `{ $value }` non è un valore di { $argument }
    [ValueValidation] `{ $value }` non è un valore di { $argument }
    [ArgumentConflict] { $argument } è ripetuto, o non si può usare insieme a un altro di questi argomenti
   *[other] il comando non è scritto nel modo giusto
    }
clap-meant = Intendevi { $meant }?
clap-choices = Scegli tra { $choices }.
clap-see-help = Per l'aiuto, aggiungi `--help`.

clap-about-judge = Compila i programmi, li esegue in una sandbox sui casi di un corso, e dice che cosa non va e perché
clap-about-check = Valuta una consegna
clap-about-locate = Cerca la riga sbagliata in una consegna che non passa
clap-about-hunt = Cerca l'input più piccolo su cui una consegna sbaglia
clap-about-list = Elenca gli esercizi del corso
clap-about-show = Mostra il testo di un esercizio
clap-about-play = Prova a mano l'oracolo o la soluzione di riferimento di un esercizio
clap-about-verify = Controlla che il corso sia in ordine, e registra ciò che stampano le sue soluzioni
clap-about-review = Accetta o rifiuta gli snapshot in attesa
clap-about-grade = Valuta una classe e ne compila il registro
clap-about-mark = Completa i voti di una classe in un browser
clap-about-explain = Mostra le prove e i calcoli dietro un voto
clap-about-merge = Unisce le parti di una valutazione
clap-about-new = Crea un esercizio, e un corso se non c'è
clap-about-import = Importa un esercizio da un altro formato
clap-about-pack = Prepara un corso per gli studenti o per Gradescope
clap-about-doctor = Dice quali compilatori e quale isolamento ha questo computer
clap-about-completions = Stampa lo script di completamento per una shell
clap-about-help = Mostra questo aiuto, o quello di un comando

# Per un argomento vale clap-COMANDO-ARGOMENTO, altrimenti clap-any-ARGOMENTO.

clap-any-help = Mostra l'aiuto
clap-any-version = Mostra la versione
clap-any-course = Il corso [predefinito: il più vicino, da questa cartella in su, altrimenti quello incluso]
clap-any-jobs = Quanti programmi girano insieme [predefinito: uno per core]
clap-any-format = Il formato dei risultati
clap-any-color = Quando usare i colori
clap-any-no-cache = Ricompila tutto
clap-any-locale = La lingua dei messaggi, come `en` o `it` [predefinita: quella del sistema]
clap-any-isolation = Chiede un livello di isolamento, e si ferma se non c'è [predefinito: il migliore]
clap-any-verbose = Scrive su stderr perché è stato scelto un file, quali comandi sono stati eseguiti e che cosa viene dalla cache
clap-any-exercise = Il nome dell'esercizio, come in `judge list`
clap-any-exercises = Gli esercizi [predefinito: tutti]
clap-any-paths = File, una cartella o un archivio [predefinito: questa cartella]
clap-any-out = La cartella scritta da `judge grade` o `judge merge`

clap-check-cases = Valuta solo questo caso; si può ripetere
clap-check-watch = Valuta di nuovo a ogni salvataggio
clap-check-reveal = Mostra per intero i casi nascosti, per il docente
clap-check-command = Un programma già compilato. Gira senza isolamento
clap-locate-time = Per quanto cercare, come `30s` o `2min` [predefinito: 10s]
clap-locate-reveal = Mostra la modifica, e per intero i casi nascosti, per il docente
clap-hunt-seed = Lo stesso seme prova gli stessi input
clap-hunt-time = Per quanto cercare e ridurre, come `30s` o `2min`
clap-hunt-save = Aggiunge all'esercizio ciò che trova, come caso
clap-hunt-exhaustive = Gioca ogni partita che l'oracolo conosce, e ne conta le lunghezze
clap-play-case = Gioca contro l'oracolo di questo caso [predefinito: una partita nuova, o il primo caso]
clap-play-reference = Esegue la soluzione di riferimento, anche se c'è un oracolo contro cui giocare
clap-play-arguments = Gli argomenti della soluzione di riferimento
clap-verify-mutate = Fa piccole modifiche a ogni soluzione, ed elenca quelle di cui nessun caso si accorge
clap-review-cases = Solo gli snapshot di questo caso; si può ripetere
clap-review-accept = Li accetta tutti, e toglie quelli rimasti senza caso, senza chiedere
clap-review-reject = Li rifiuta tutti, senza chiedere
clap-grade-submissions = Il download di una piattaforma, una cartella o un archivio con una voce per studente, o un elenco CSV
clap-grade-out = La cartella per i voti, il resoconto e i riscontri
clap-grade-exercises = Un esercizio da valutare; si può ripetere
clap-grade-assignment = Un compito di course.toml, con i suoi pesi e la sua scadenza
clap-grade-roster = Un CSV o un foglio di calcolo degli studenti, con gruppi e scadenze personali
clap-grade-gradebook = Un foglio di valutazione di Moodle o un'esportazione di Canvas, di cui viene compilata una copia
clap-grade-gradebook-column = La colonna del compito, in un'esportazione di Canvas che ne ha più di una
clap-grade-reveal = Mostra i casi nascosti nei riscontri per gli studenti
clap-grade-shard = Valuta solo la I-esima di N parti, da unire con `judge merge`
clap-grade-locate = Scritti i voti, cerca la riga sbagliata in ogni programma che non passa
clap-grade-time = Per quanto cercare in ogni programma, come `30s` o `2min` [predefinito: 10s]
clap-mark-port = La porta di questo computer su cui ascoltare [predefinita: una libera]
clap-mark-no-open = Stampa solo l'indirizzo, senza aprire il browser
clap-mark-marker = Chi corregge; le sue decisioni vanno in DIR/marking/NAME.jsonl [predefinito: il tuo nome utente]
clap-mark-anonymous = Nasconde nomi e matricole degli studenti
clap-explain-student = Una matricola, o parte di un nome
clap-merge-shards = La cartella `--out` di ogni `judge grade --shard`
clap-merge-out = La cartella per i voti, il resoconto e i riscontri
clap-new-name = Lettere, cifre, `.`, `_` e `-`
clap-new-from = La soluzione di riferimento: un file, o una cartella che può contenere i suoi test di unità
clap-new-interactive = Aggiunge un piccolo oracolo da modificare
clap-import-path = Un pacchetto di un problema, un file .cases di VPL, i test di GitHub Classroom, un progetto con test di unità, o una cartella di input e output
clap-import-name = Il nome dell'esercizio; con --recursive, un prefisso per ciascuno [predefinito: quello del percorso]
clap-import-recursive = Importa ogni esercizio sotto il percorso
clap-import-no-run = Non esegue programmi: né le consegne di un pacchetto, per classificarle, né i test di unità, per elencarli
clap-pack-out = Una cartella nuova o vuota, o un file .zip
clap-pack-audience = Per chi: gli studenti ricevono i testi e i casi visibili, Gradescope tutti i casi e il giudice
clap-pack-assignment = Solo gli esercizi di questo compito
clap-pack-exercises = Solo questo esercizio; si può ripetere
clap-pack-judge = Un giudice compilato per Linux da includere [predefinito: per Gradescope, questo]
clap-completions-shell = La shell
