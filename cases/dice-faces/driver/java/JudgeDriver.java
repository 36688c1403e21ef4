import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Scanner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Plays the game with a student's InsiemeDadi: one call to leggi, then one call to gioca for
 * each player. Only what gioca returns is printed.
 */
public final class JudgeDriver {
    /** The exit code that tells the judge that the class lacks the shape that was asked for. */
    private static final int WRONG_SHAPE = 113;

    private static final String CLASS_NAME = "InsiemeDadi";

    private static boolean isStrict;

    private JudgeDriver() {}

    public static void main(String[] args) throws Throwable {
        int players = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        Class<?> dice = findClass();
        // What is public or private costs the points of one case: the one with no argument.
        isStrict = args.length == 0;
        if (isStrict) {
            requireConstructor(dice);
        }
        Method leggi =
                requireMethod(dice, "leggi", "public static InsiemeDadi leggi(Scanner)");
        Method gioca = requireMethod(dice, "gioca", "public int gioca()");

        PrintStream out = System.out;
        PrintStream err = System.err;
        StringBuilder results = new StringBuilder();
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        try {
            Object set = leggi.invoke(null, new Scanner(System.in));
            if (set == null) {
                throw new NullPointerException("InsiemeDadi.leggi returned null");
            }
            for (int player = 0; player < players; player++) {
                results.append(gioca.invoke(set)).append('\n');
            }
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        } finally {
            System.setErr(err);
            out.print(results);
            out.flush();
        }
    }

    /** Finds the class in any package, without running any of the student's code. */
    private static Class<?> findClass() throws IOException, ClassNotFoundException {
        List<String> names = studentClasses();
        List<String> matching = new ArrayList<>(names);
        matching.removeIf(name -> !name.matches("(.*[.$])?" + CLASS_NAME));
        if (matching.isEmpty()) {
            refuse("class " + CLASS_NAME, names);
        } else if (matching.size() > 1) {
            // Each may answer a different exercise, and a guess could mark the wrong one.
            refuse("a single class " + CLASS_NAME, matching);
        }
        return Class.forName(matching.get(0), false, JudgeDriver.class.getClassLoader());
    }

    private static List<String> studentClasses() throws IOException {
        List<String> names = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            Path folder = Path.of(entry).toAbsolutePath();
            if (!Files.isDirectory(folder)) {
                continue;
            }
            Path root = folder.toRealPath();
            try (Stream<Path> files = Files.walk(root)) {
                files.map(file -> root.relativize(file).toString())
                        .filter(file -> file.endsWith(".class"))
                        .map(file -> file.substring(0, file.lastIndexOf('.')))
                        .map(file -> file.replace(File.separatorChar, '.'))
                        .filter(name -> !name.equals(JudgeDriver.class.getName()))
                        .sorted()
                        .forEach(names::add);
            }
        }
        return names;
    }

    private static void requireConstructor(Class<?> dice) {
        String wanted = "private InsiemeDadi(int, int)";
        List<String> found = new ArrayList<>();
        for (Constructor<?> constructor : dice.getDeclaredConstructors()) {
            found.add(signature(constructor, CLASS_NAME));
        }
        if (!found.contains(wanted)) {
            refuse(wanted, found);
        }
    }

    /** The method with the wanted signature, declared in the class or inherited by it. */
    private static Method requireMethod(Class<?> dice, String name, String wanted) {
        List<String> found = new ArrayList<>();
        for (Class<?> type = dice; type != null; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                if (!method.getName().equalsIgnoreCase(name)) {
                    continue;
                }
                String head = method.getReturnType().getSimpleName() + " " + method.getName();
                String signature = signature(method, head);
                if (signature.equals(wanted) || (!isStrict && isSameButForAccess(signature, wanted))) {
                    // The class itself need not be public.
                    method.setAccessible(true);
                    return method;
                }
                found.add(signature);
            }
        }
        refuse(wanted, found);
        return null;
    }

    private static boolean isSameButForAccess(String signature, String wanted) {
        String access = "^(public|protected|private) ";
        return signature.replaceFirst(access, "").equals(wanted.replaceFirst(access, ""));
    }

    /** Leaves out modifiers such as final, which make no difference to a caller. */
    private static String signature(Executable member, String head) {
        int shown = Modifier.PUBLIC | Modifier.PROTECTED | Modifier.PRIVATE | Modifier.STATIC;
        String parameters =
                Arrays.stream(member.getParameterTypes())
                        .map(Class::getSimpleName)
                        .collect(Collectors.joining(", "));
        String modifiers = Modifier.toString(member.getModifiers() & shown);
        return (modifiers + " " + head + "(" + parameters + ")").trim();
    }

    /** Tells the judge what is missing, and ends the program. */
    private static void refuse(String wanted, List<String> found) {
        System.err.println("missing: " + wanted);
        if (!found.isEmpty()) {
            System.err.println("found: " + String.join("; ", found));
        }
        System.exit(WRONG_SHAPE);
    }
}
