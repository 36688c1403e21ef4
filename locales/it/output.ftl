## L'output

line-differs = riga { $line }: atteso «{ $expected }», trovato «{ $got }»
line-missing = riga { $line }: atteso «{ $expected }», ma l'output è finito
line-extra = riga { $line }: attesa la fine dell'output, trovato «{ $got }»
word-missing = atteso «{ $expected }», ma l'output è finito
word-absent = nell'output manca «{ $expected }»
word-unwanted = nell'output c'è un «{ $got }» di troppo
number-differs = numero { $place }: atteso { $expected }, trovato { $got }
number-missing = numero { $place }: atteso { $expected }, ma l'output è finito
number-extra = numero { $place }: non erano attesi altri numeri, trovato { $got }
pattern-absent = niente nell'output corrisponde a «{ $expected }»
pattern-ending = l'output non finisce con «{ $expected }»
value-not-integer = attesi solo numeri interi, trovato «{ $got }»
value-count = attesi { $expected } valori, trovati { $got }
value-impossible = { $got } non può mai uscire da un programma corretto
values-off-law = il { $expected }% dei valori dovrebbe essere al più { $value }, e dei tuoi lo è il { $got }%. Il caso spiega al massimo uno scarto di { $allowed } punti percentuali.
file-unwritten = Questo esercizio richiede che il tuo programma scriva il file { $file }, e non l'ha fatto.
file-irregular = Questo esercizio richiede che { $file } sia un file normale, e il tuo è un collegamento, una cartella o un file speciale.
file-differs = Il file { $file } non contiene ciò che era atteso.
stderr-not-empty = Questo esercizio richiede che su stderr non si stampi nulla, e il tuo programma ha stampato «{ $got }».
stderr-empty = Questo esercizio richiede un messaggio su stderr, e il tuo programma non ne ha stampati.
stderr-differs = Questo esercizio richiede «{ $expected }» su stderr, e il tuo programma ha stampato «{ $got }».
checker-rejects = Il correttore dell'esercizio non accetta questo output.
checker-says = { $words }
