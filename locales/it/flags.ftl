## Ciò che una persona deve guardare

class-stray-file = { $name } non appartiene a nessuno studente e non è stato valutato.
class-other-exercise = { $count ->
        [one] Una riga del manifesto riguarda
       *[other] { $count } righe del manifesto riguardano
    } «{ $exercise }», che non è in valutazione.
class-older-file = { $old } è stato escluso, perché { $new } è più recente.
class-empty-upload = La consegna non contiene file.
class-no-exercise = { $name } non è stato valutato: non corrisponde a nessun esercizio ({ $exercises }). Dai al file o alla sua cartella il nome dell'esercizio.
class-several-exercises = { $name } non è stato valutato: può valere per { $exercises }, e la cartella non dice per quale. Mettilo in una cartella con il nome dell'esercizio.
class-not-on-roster = Non è nell'elenco, o lì non si distingue da un omonimo.
class-groups-unused = La colonna «{ $column }» dell'elenco non è stata usata. Se i membri condividono una consegna, chiamala «squadra».
class-not-in-gradebook = Non ha una riga nel registro, quindi il voto non vi compare.
class-excused = Nel registro risulta un esonero, quindi la cella è rimasta com'era.
class-row-unmatched = La riga { $row }, { $name }, non ha nessuna consegna valutata ed è rimasta com'era.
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
class-identical-but-extra = Sono stati consegnati gli stessi sorgenti, da qualcuno insieme ad altri che non cambiano il punteggio.
class-hard-case = { $failed } dei { $built } programmi che compilano non superano { $case }. Confronta il caso con il testo.
class-unscored = La griglia di { $exercise } non è completa. Finché non lo è, il voto è provvisorio e non entra nel registro. Completala con `judge mark`, o in overrides.csv.
class-held = I punti di { $exercise } potrebbero essere troppo pochi, quindi il voto è provvisorio e non entra nel registro. Correggi la consegna o l'elenco, oppure fissa i punti con `judge mark`.
class-held-topic = In attesa di una decisione
class-held-note = Questo voto è provvisorio: il docente deve fare una verifica prima che sia definitivo.
class-overridden = { $item } è stato fissato a { $points }: { $reason }

topic-fault = Senza voto: errore del giudice
topic-unread = Impossibile da aprire
topic-unmatched = Impossibile da attribuire
topic-no-program = Nessun programma trovato
topic-chosen = Più programmi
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
hold-ignored-library = Il programma richiede { $name } ed è arrivato con { $files }, che il giudice non usa. Se la libreria è ammessa, aggiungila a `classpath` nel corso e valuta di nuovo; altrimenti assegna i punti con `judge mark`.
topic-missing-library = Usa qualcosa che non è installato
class-lacks-library = { $exercise } perde punti perché usa { $name }, che non è stato trovato.
topic-does-not-build = Non compila
topic-excused = Esonerati
class-does-not-build = { $exercise } non compila, e i suoi casi non danno punti.
