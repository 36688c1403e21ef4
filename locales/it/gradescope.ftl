gradescope-not-graded = NON VALUTATO: il giudice non ha potuto finire, per il motivo qui sotto. Questo 0 non è il tuo voto: avvisa il docente, che può ripetere la valutazione.
gradescope-not-graded-test = Non valutato
