## Perché un voto attende una persona, e che cosa lo risolve

hold-vanished = La consegna che valeva in una valutazione precedente non è più tra quelle scaricate. I suoi punti restano, ma sono provvisori. Valuta di nuovo con quella consegna insieme alle altre, oppure fissa i punti con `judge mark`. Per un'altra classe, scegli un altro --out.
hold-chosen = Il programma valutato perde punti, e quello giusto potrebbe essere { $others }. La pagina dello studente in students/ li mostra entrambi. Togli quello sbagliato da una copia delle consegne e valuta di nuovo, oppure fissa i punti con `judge mark`.
hold-rubric-alone = La griglia ha dei punti, ma non c'è una consegna valida. Togli quei punti, oppure fissa i punti dell'esercizio, con `judge mark` o in overrides.csv.
hold-changed-upload = La consegna è cambiata da quando è stato compilato { $item }. Riguardala, poi cambia i punti o il motivo di quella riga in overrides.csv; basta aggiungere «rivisto» al motivo.
hold-no-module = Buona parte della classe importa il modulo { $name }, che non è stato trovato. Se è permesso, installalo o forniscilo con `provide` nell'esercizio, e valuta di nuovo. Altrimenti fissa i loro punti con `judge mark`.
hold-no-header = Buona parte della classe include { $name }, che non è stato trovato. Se è permesso, installa la sua libreria o forniscilo con `provide` nell'esercizio, e valuta di nuovo. Altrimenti fissa i loro punti con `judge mark`.
hold-no-package = Buona parte della classe usa il pacchetto { $name }, che non è stato trovato. Se è permesso, aggiungilo alle librerie del corso, e valuta di nuovo. Altrimenti fissa i loro punti con `judge mark`.
hold-no-class = Molti studenti usano una classe { $name }, che non è stata trovata. Se la fornisce il corso, indicala in `provide` nell'esercizio o nel classpath, e valuta di nuovo. Altrimenti fissa i loro punti con `judge mark`.
attempt-vanished = Non è più tra le consegne scaricate: { $upload }

## La cartella dei risultati

folder-old-gradebook = gradebook.csv viene da una valutazione precedente, e può non avere i voti di oggi. Valuta con --gradebook prima di caricarlo.
folder-kept = Al giudice serve il nome { $from }, e ciò che c'era non era suo: ora si chiama { $to }.
file-not-judged = non valutato
file-late = in ritardo, non vale
hold-no-function = Buona parte della classe usa { $name }, che non è stato trovato. Se è ammesso, collega la sua libreria nella ricetta del corso o installane una versione che lo abbia, e valuta di nuovo. Altrimenti assegna i punti con `judge mark`.
hold-graded-without-upload = Non è stato consegnato nulla, ma il registro ha già un voto, che è rimasto com'era. Per sostituirlo, assegna il totale in overrides.csv.
