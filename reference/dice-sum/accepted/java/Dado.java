import java.util.Random;

/** A fair die whose faces are numbered from 1. */
public class Dado {
    // One generator serves every die: there is no need to make one for each roll.
    private static final Random CASO = new Random();

    private final int facce;

    public Dado(int facce) {
        this.facce = facce;
    }

    public int lancia() {
        return CASO.nextInt(facce) + 1;
    }
}
