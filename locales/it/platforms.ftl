## Piattaforme e scadenze

platform-unknown-names = Il nome della consegna sembra prodotto da una piattaforma, ma la struttura non è nota. Potrebbe essere un file o un tentativo fra tanti, o in ritardo, quindi il voto è provvisorio. Elenca le consegne in un manifesto, o dai a ciascuna solo il nome dello studente.

deadline-to-come = Non è ancora stato consegnato nulla e la scadenza è { $time }, quindi nessun voto entra nel registro. Scarica e valuta di nuovo dopo la scadenza.
deadline-rival = È stata applicata la scadenza { $used }, ma il foglio indica { $listed }, che cambia la penalità per il ritardo, quindi il voto è provvisorio. Scrivi la scadenza giusta nell'elenco, oppure fissa i punti con `judge mark`.
deadline-mismatch = Nessuna scadenza del foglio coincide con quella del compito, { $time }. Dove quella del foglio è successiva, vale quella. Controlla `deadline` in course.toml.
deadline-of-stranger = La consegna è in ritardo e non corrisponde a nessuno dell'elenco, dove qualcuno con una scadenza personale non ha consegne, quindi il voto è provvisorio. Correggi il nome o l'identificativo nell'elenco, oppure fissa i punti con `judge mark`.

moodle-upload-order = In Moodle carica prima gradebook.csv e poi feedback.zip. Moodle salta senza avvisare le righe il cui voto o commento è cambiato dopo che il foglio è stato scaricato: prima di ogni caricamento successivo, scarica di nuovo il foglio e valuta di nuovo.
moodle-dates-unread = Nel foglio c'è una sua data che non si riesce a leggere, quindi non si sa se è in tempo e il voto è provvisorio. Scarica di nuovo il foglio con Moodle in inglese.
moodle-draft = La consegna è una bozza mai confermata, ed è stata valutata come le altre. Se le bozze non valgono, fissa i punti con `judge mark`.
moodle-upload-missing = Secondo il foglio ha consegnato, ma fra le consegne scaricate non c'è nulla di suo, quindi il voto è provvisorio. Scarica di nuovo tutte le consegne, oppure controlla in Moodle e fissa i punti con `judge mark`.
moodle-upload-unlisted = Fra le consegne scaricate ce n'è una sua, ma secondo il foglio non ha consegnato, quindi il voto è provvisorio. Scarica di nuovo le consegne e il foglio, uno subito dopo l'altro.
moodle-number-unconfirmed = La cartella ha un nome e il foglio non ha né nomi né gruppi, quindi il numero della cartella potrebbe essere di un gruppo e il voto è provvisorio. Indica il foglio con tutte le colonne scritte da Moodle.
moodle-grade-locked = Secondo il foglio il suo voto non è modificabile, quindi Moodle salterà la sua riga. Sblocca il voto in Moodle prima di caricare.
moodle-group-pages-differ = feedback.zip non ha una pagina per un gruppo i cui membri hanno pagine diverse, perché Moodle la mostrerebbe a tutti. Invia tu a quei membri le pagine che trovi in feedback/.
moodle-group-unmatched = Il foglio è per gruppi, e il nome di questa cartella non è quello di un solo gruppo, quindi il voto non va a nessun membro. Dai a ogni gruppo un nome diverso in Moodle, e scarica di nuovo le consegne e il foglio.
moodle-group-disputed = La sua squadra nell'elenco non è il suo gruppo nel foglio, quindi il voto è provvisorio. Correggi la squadra nell'elenco, oppure fissa i punti con `judge mark`.
moodle-default-group = Moodle mette in «{ $group }» chi non è in nessun gruppo o è in più gruppi, quindi { $count } studenti condividono una consegna e i loro voti sono provvisori. Verifica di chi è il lavoro, e fissa i punti con `judge mark`.
moodle-default-group-feedback = Moodle non accetta da uno zip i commenti per il gruppo predefinito. Invia tu la pagina che trovi in feedback/.

canvas-late-policy = Questi voti comprendono già la penalità per il ritardo. Se il corso ha una regola sui ritardi in Canvas, Canvas sottrae di nuovo la propria: prima di importare gradebook.csv disattivala, oppure imposta su Nessuno lo stato delle consegne in ritardo.
canvas-anonymous = Le consegne sono anonime, quindi nulla le collega a un elenco o all'esportazione di Canvas. Inserisci i voti in SpeedGrader, oppure disattiva la valutazione anonima e scarica di nuovo.
canvas-not-assigned = La sua cella dice N/A, come scrive Canvas quando il compito non gli è assegnato o è ancora anonimo, quindi resta invariata.
canvas-group = La consegna si chiama «{ $group }», quindi è probabilmente di un gruppo, e Canvas indica solo questo membro. Per valutare gli altri, indica con --roster un elenco con la colonna «squadra».
