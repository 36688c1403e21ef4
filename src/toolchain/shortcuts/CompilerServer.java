import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Does one build after another with javac's own entry point, each in an empty working folder.
 *
 * <p>A request is two lists: the arguments, and each file's name and content. A reply is one list:
 * javac's exit code, what it said, and each file's name and content. A list is a count and that
 * many parts, and a part is a length and that many bytes. After anything unusual the server exits
 * without a reply, and the judge runs javac itself.
 */
public class CompilerServer {
    /**
     * A quarter of javac's. Code that has run for long needs less stack, and must not get through
     * an expression that is too deep for a javac that has just started.
     */
    private static final long STACK_BYTES = 256 * 1024;

    private static final File FOLDER = new File(".");

    public static void main(String[] unused) {
        // As the javac command does. Otherwise the compiler would search this server's class path.
        System.setProperty("env.class.path", System.getenv().getOrDefault("CLASSPATH", "."));
        new Thread(null, CompilerServer::serve, "main", STACK_BYTES).start();
    }

    private static void serve() {
        DataInputStream in = new DataInputStream(new BufferedInputStream(System.in));
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(System.out));
        try {
            while (true) {
                List<byte[]> arguments = read(in);
                write(out, build(arguments, read(in)));
            }
        } catch (Throwable fault) {
            fault.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    private static List<byte[]> build(List<byte[]> arguments, List<byte[]> files) throws IOException {
        for (int at = 0; at < files.size(); at += 2) {
            Path path = FOLDER.toPath().resolve(text(files.get(at)));
            Files.createDirectories(path.getParent());
            Files.write(path, files.get(at + 1));
        }
        String[] words = new String[arguments.size()];
        for (int at = 0; at < words.length; at++) {
            words[at] = text(arguments.get(at));
        }
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        PrintWriter writer = new PrintWriter(said, false, StandardCharsets.UTF_8);
        int code = com.sun.tools.javac.Main.compile(words, writer);
        writer.flush();
        // 1 is for errors in the sources, but also for a disk that is full.
        if (code > 1 || text(said.toByteArray()).matches("(?s).*error (while writing|reading).*")) {
            throw new IOException("javac ended with " + code);
        }
        List<byte[]> reply = new ArrayList<>(List.of(new byte[] {(byte) code}, said.toByteArray()));
        moveFiles(FOLDER, "", reply);
        return reply;
    }

    /** Leaves the folder empty, so that nothing of one build reaches the next. */
    private static void moveFiles(File folder, String prefix, List<byte[]> reply) throws IOException {
        for (File entry : folder.listFiles()) {
            String name = prefix.concat(entry.getName());
            if (entry.isDirectory()) {
                moveFiles(entry, name.concat("/"), reply);
            } else {
                reply.add(name.getBytes(StandardCharsets.UTF_8));
                reply.add(Files.readAllBytes(entry.toPath()));
            }
            Files.delete(entry.toPath());
        }
    }

    private static List<byte[]> read(DataInputStream in) throws IOException {
        List<byte[]> parts = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            byte[] part = new byte[in.readInt()];
            in.readFully(part);
            parts.add(part);
        }
        return parts;
    }

    private static void write(DataOutputStream out, List<byte[]> parts) throws IOException {
        out.writeInt(parts.size());
        for (byte[] part : parts) {
            out.writeInt(part.length);
            out.write(part);
        }
        out.flush();
    }

    private static String text(byte[] bytes) {
        return new String(bytes, StandardCharsets.UTF_8);
    }
}
