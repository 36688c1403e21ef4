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
page-sources = I file consegnati
page-hint = Suggerimento:
page-diff = Atteso (−) e stampato (+)
page-dialogue = Il dialogo, con l'input del programma sottolineato
page-value = Valore
page-expected = Atteso
page-seen = Osservato
hidden-case-name = caso nascosto { $number }
page-previous = Precedente
page-next = Successivo
