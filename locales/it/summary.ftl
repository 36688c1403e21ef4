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
grade-middle-without = Sono esclusi i voti ancora provvisori: { $count }.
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
class-moved-due = la scadenza è passata o è stata spostata
class-moved-override = una correzione a mano è cambiata
class-moved-scheme = sono cambiati gli esercizi, i loro punti o pesi, la scala o l'arrotondamento
