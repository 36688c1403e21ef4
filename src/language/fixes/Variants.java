package judge_locate;

import java.io.*;
import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;

/** Chooses among the versions of one student's program, and can run many of them in one JVM. */
public final class Variants {
    private static final int OUT_OF_STEPS = 124;

    public static int chosen = (int) setting("JUDGE_VERSION");
    private static final long MOST_STEPS = setting("JUDGE_STEPS");
    private static final long MOST_OUTPUT = setting("JUDGE_OUTPUT");
    private static final BitSet HAS_RUN = new BitSet();
    private static final Error ENDED = new Error();
    private static PrintStream reports = System.err;
    private static long steps;
    private static boolean isShared;
    /** Once it is set, all that the version does is void. */
    private static Integer exitCode;

    private static long setting(String name) {
        String value = System.getenv(name);
        return value == null ? 0 : Long.parseLong(value);
    }

    public static boolean step() {
        if (++steps >= MOST_STEPS && MOST_STEPS > 0 || exitCode != null) exit(OUT_OF_STEPS);
        if (chosen < 0 && (steps & (steps - 1)) == 0) reports.print("\036s" + steps + "\037");
        return true;
    }

    public static void runs(int site) {
        if (chosen < 0 && !HAS_RUN.get(site)) {
            HAS_RUN.set(site);
            reports.print("\036" + site + "\037");
        }
    }

    public static void prints(int site) {
        runs(site);
        if (chosen == -2) System.out.print("\036" + site + "\037");
    }

    public static void exit(int code) {
        if (!isShared) {
            System.out.flush();
            Runtime.getRuntime().halt(code);
        }
        if (exitCode == null) exitCode = code;
        throw ENDED;
    }

    private static final class Captured extends ByteArrayOutputStream {
        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int length) {
            if (size() > MOST_OUTPUT) exit(OUT_OF_STEPS);
            if (exitCode == null) super.write(bytes, start, length);
        }
    }

    /** Loads the program's classes anew, so that no static field outlives a version. */
    private static final class Fresh extends ClassLoader {
        private static final Map<String, byte[]> READ = new HashMap<>();
        private static final File FOLDER =
                new File(Variants.class.getProtectionDomain().getCodeSource().getLocation().getPath());

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!READ.containsKey(name)) {
                File file = new File(FOLDER, name.replace('.', '/') + ".class");
                try {
                    boolean isOwn = !name.startsWith("judge_locate.") && file.isFile();
                    READ.put(name, isOwn ? Files.readAllBytes(file.toPath()) : null);
                } catch (IOException error) {
                    throw new ClassNotFoundException(name, error);
                }
            }
            byte[] bytes = READ.get(name);
            if (bytes == null) return super.loadClass(name, resolve);
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }
    }

    /** Gives a word at a time, as the judge types them, and notes how much was printed by then. */
    private static final class Typed extends ByteArrayInputStream {
        private final Captured printed;
        private final StringBuilder waits;

        Typed(byte[] input, Captured printed, StringBuilder waits) {
            super(input);
            this.printed = printed;
            this.waits = waits;
        }

        @Override
        public int read(byte[] bytes, int start, int length) {
            waits.append(printed.size()).append(' ');
            int end = pos;
            while (end < count && buf[end] == ' ') end++;
            while (end < count && buf[end] != ' ' && buf[end] != '\n') end++;
            while (end < count && buf[end] == ' ') end++;
            if (end < count && buf[end] == '\n') end++;
            return super.read(bytes, start, Math.min(length, end - pos));
        }

        @Override
        public int available() {
            return 0;
        }
    }

    private static Map<String, byte[]> files() throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        for (File file : new File(".").listFiles()) {
            if (file.isFile()) files.put(file.getName(), Files.readAllBytes(file.toPath()));
        }
        return files;
    }

    private static void field(OutputStream record, byte[] bytes) throws IOException {
        record.write((bytes.length + "\n").getBytes());
        record.write(bytes);
    }

    private static void runMain(String[] args) throws ReflectiveOperationException {
        ClassLoader loader = new Fresh();
        Thread.currentThread().setContextClassLoader(loader);
        // The runner of unit tests ends the JVM in its main.
        String name = args[0].equals("giudice.junit.Runner") ? "runTests" : "main";
        Method main = loader.loadClass(args[0]).getMethod(name, String[].class);
        main.setAccessible(true);
        main.invoke(null, (Object) Arrays.copyOfRange(args, 1, args.length));
    }

    /** The arguments are the program's main class, and its own. */
    public static void main(String[] args) throws IOException {
        isShared = true;
        ByteArrayOutputStream input = new ByteArrayOutputStream();
        byte[] buffer = new byte[8192];
        for (int length; (length = System.in.read(buffer)) > 0; ) input.write(buffer, 0, length);
        OutputStream records = new BufferedOutputStream(System.out);
        Map<String, byte[]> given = files();
        for (String version : System.getenv("JUDGE_VERSIONS").split(" ")) {
            Captured out = new Captured(), err = new Captured();
            StringBuilder waits = new StringBuilder();
            boolean isTyped = System.getenv("JUDGE_TYPES") != null;
            System.setIn(isTyped ? new Typed(input.toByteArray(), out, waits) : new ByteArrayInputStream(input.toByteArray()));
            System.setOut(new PrintStream(out, true, "UTF-8"));
            System.setErr(reports = new PrintStream(err, true, "UTF-8"));
            chosen = Integer.parseInt(version);
            steps = 0;
            exitCode = null;
            HAS_RUN.clear();
            try {
                runMain(args);
            } catch (Throwable error) {
                if (exitCode == null) exitCode = 1;
            }
            Map<String, byte[]> left = files();
            field(records, String.valueOf(exitCode == null ? 0 : exitCode).getBytes());
            field(records, out.toByteArray());
            field(records, err.toByteArray());
            field(records, waits.toString().getBytes());
            field(records, String.valueOf(left.size()).getBytes());
            for (Map.Entry<String, byte[]> file : left.entrySet()) {
                field(records, file.getKey().getBytes("UTF-8"));
                field(records, file.getValue());
                new File(file.getKey()).delete();
            }
            records.flush();
            for (Map.Entry<String, byte[]> file : given.entrySet()) {
                Files.write(Paths.get(file.getKey()), file.getValue());
            }
        }
        Runtime.getRuntime().halt(0);
    }
}
