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
page-comments = Commenti
page-where = Dov'è l'errore
page-mend = Una copia è stata corretta ed eseguita di nuovo
page-mend-unused = La copia corretta non vale più della consegna, quindi conta la consegna.
page-mend-results = Ciò che la copia corretta ancora non supera
page-identical = Lo stesso programma è stato consegnato da:
page-alike = Lo stesso programma, salvo nomi, commenti e impaginazione, è stato consegnato da:
