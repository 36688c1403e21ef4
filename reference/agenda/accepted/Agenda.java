// Right. It reads word by word, and prompts once, with a newline.
import java.util.List;
import java.util.Locale;
import java.util.Scanner;
import java.util.TreeMap;

public class Agenda {
    static final List<String> CATEGORIE = List.of("lavoro", "casa", "sport");
    static final int[] GIORNI = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    static final TreeMap<Integer, String> impegni = new TreeMap<>();

    static int leggiData(Scanner in) {
        int mese = in.nextInt(), giorno = in.nextInt();
        boolean esiste = mese >= 1 && mese <= 12 && giorno >= 1 && giorno <= GIORNI[mese - 1];
        return esiste ? mese * 10000 + giorno * 100 : -1;
    }

    static long ore(int da, int a, String categoria) {
        return impegni.subMap(da, a + 24).values().stream().filter(categoria::equals).count();
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println("Scrivi un comando per riga:");
        while (in.hasNext()) {
            String comando = in.next();
            if (comando.equals("inserisci")) {
                int data = leggiData(in), ora = in.nextInt();
                String categoria = in.next();
                if (data < 0 || ora < 0 || ora > 23 || !CATEGORIE.contains(categoria))
                    System.out.println("errore");
                else if (impegni.putIfAbsent(data + ora, categoria) == null)
                    System.out.println("ok");
                else System.out.println("occupato");
            } else if (comando.equals("ore")) {
                int da = leggiData(in), a = leggiData(in);
                String categoria = in.next();
                if (da < 0 || a < 0 || !CATEGORIE.contains(categoria)) System.out.println("errore");
                else System.out.println(ore(Math.min(da, a), Math.max(da, a), categoria));
            } else if (comando.equals("statistiche")) {
                for (String categoria : CATEGORIE) {
                    long ore = ore(0, 123100, categoria);
                    double quota = 100.0 * ore / Math.max(impegni.size(), 1);
                    System.out.printf(Locale.ROOT, "%s %d %.1f%%%n", categoria, ore, quota);
                }
            } else System.out.println("errore");
            in.nextLine();
        }
    }
}
