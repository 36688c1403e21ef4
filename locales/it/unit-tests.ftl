## Test di unità

test-fails = Un controllo di questo test non è soddisfatto.
test-fails-with = Un controllo di questo test non è soddisfatto: { $said }
test-throws = Questo test è stato interrotto da { $said }
test-scores-nothing = Questo test non dà punti al tuo lavoro.
test-skipped = Questo test è stato saltato, quindi non dà punti.
test-unreported = Questo test non ha dato un risultato, quindi non dà punti.
test-exits = Il tuo codice ha terminato l'intero programma, con codice di uscita { $code }, prima della fine di questo test.
test-timeout = Questo test ha un suo limite di tempo, e il tuo codice lo ha superato: { $said }
test-needs = Questo test usa `{ $name }`, che manca nel tuo codice.
test-undefined = Questo test porta a una chiamata di `{ $name }`, che il tuo codice non definisce.
test-unbuilt = Questo test non compila con il tuo codice. Controlla i nomi e i tipi di ciò che usa.
test-unbuilt-with = Questo test non può essere eseguito con il tuo codice: { $said }
title-assertion = dove, nel test:
title-test-says = il test dice anche:
title-test-purpose = che cosa controlla il test:
test-needs-other = Questo test usa `{ $name }`, che manca nel tuo codice. C'è invece `{ $near }`.
test-asks-to-exit = Il tuo codice ha provato a terminare l'intero programma prima della fine di questo test.
test-needs-module = Questo test importa `{ $name }`. Nessun tuo file ha questo nome, e non è installato alcun pacchetto che si chiami così.
title-value-diff = atteso (-) e ottenuto (+):
page-value-diff = Atteso (−) e ottenuto (+)
