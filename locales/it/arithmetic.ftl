## Il calcolo di un voto

attempt-counts = Valutata: { $upload }
attempt-not-better = Provata, ma non migliore: { $upload }
attempt-replaced = Sostituita da un'altra consegna: { $upload }
attempt-too-late = Troppo tardi per valere: { $upload } ({ $when })
account-deadline = Scadenza: { $time }
account-own-deadline = Scadenza personale: { $time }
account-cases = Casi: superati { $passed } su { $count }
account-group = { $name }: superati { $passed } su { $count }
account-group-all = { $name }, tutto o niente: superati { $passed } su { $count }
account-warnings = Gli avvisi del compilatore costano { $points }, già tolti qui sopra
account-rubric = Alla lettura: { $name }
account-rubric-noted = Alla lettura: { $name } — { $reason }
account-rubric-unscored = Alla lettura, non ancora valutato: { $name }
account-mend = I casi della copia corretta valgono { $points }
account-mend-deduction = Detrazione per la correzione: { $reason }
account-comment = Commento: { $text }
account-comment-at = Commento a { $place }: { $text }
account-bounded = I punti restano tra 0 e { $most }
account-waived = Il ritardo è stato condonato
account-waived-for = Il ritardo è stato condonato per { $title }
account-late = Ritardo ({ $when }): { $penalty }% di { $earned }
account-override = Fissato dal docente: { $reason }
account-share = { $title }: { $points }
account-rounded = { $exact }, arrotondato al multiplo di { $step } più vicino
account-rounded-up = { $exact }, arrotondato per eccesso a un multiplo di { $step }
account-rounded-down = { $exact }, arrotondato per difetto a un multiplo di { $step }
account-total = Totale
account-no-mark = Non c'è ancora un voto: il giudice ha avuto un errore, che non dipende dallo studente.
account-provisional = Il voto è provvisorio: ciò che si valuta alla lettura conta 0 finché non è valutato.
account-scaled-share = { $title }: { $points }, riportato a { $worth }
account-late-share = { $title }, { $when }: { $penalty }% in meno
account-late-by = { $span } dopo la scadenza
account-marked-late = segnata in ritardo
account-rule-never = Le consegne in ritardo non valgono
account-rule-once = Il ritardo costa il { $penalty }%
account-rule-per = Il ritardo costa il { $penalty }% per ogni periodo iniziato di { $span }
account-rule-until = Dopo { $span } la consegna non vale
account-hundredths = I decimali che le righe sopra non mostrano
span-days = { $count ->
        [one] 1 giorno
       *[other] { $count } giorni
    }
span-hours = { $count ->
        [one] 1 ora
       *[other] { $count } ore
    }
span-minutes = { $count ->
        [one] 1 minuto
       *[other] { $count } minuti
    }
