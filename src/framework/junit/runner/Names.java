package giudice.junit;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** What test classes are called in reports, and which tests the judge asked for. */
final class Names {
    private final Map<String, String> byBinaryName = new LinkedHashMap<>();
    private final Set<String> wanted;
    /** The wanted tests, and the classes and methods that hold them. */
    private final Set<String> wantedWithHolders = new HashSet<>();

    Names(String[] classes, Set<String> wanted) {
        for (String pair : classes) {
            String[] halves = pair.split("=", 2);
            byBinaryName.put(halves[1], halves[0]);
        }
        this.wanted = wanted;
        for (String name : wanted) {
            wantedWithHolders.add(name);
            for (int at = 0; at < name.length(); at++) {
                if (name.charAt(at) == '.' || name.charAt(at) == '[') {
                    wantedWithHolders.add(name.substring(0, at));
                }
            }
        }
    }

    Collection<String> classes() {
        return byBinaryName.keySet();
    }

    String ofClass(String binaryName) {
        String known = byBinaryName.get(binaryName);
        int inner = binaryName.lastIndexOf('$');
        if (known == null && inner > 0) {
            return ofClass(binaryName.substring(0, inner)) + "." + binaryName.substring(inner + 1);
        }
        return known != null ? known : binaryName.substring(binaryName.lastIndexOf('.') + 1);
    }

    /** The reference is run with no names, to make the list. */
    boolean wantsAll() {
        return wanted.isEmpty();
    }

    Set<String> wanted() {
        return wanted;
    }

    boolean wants(String test) {
        return wantsAll() || wanted.contains(test);
    }

    boolean wantsAnyOf(String holder) {
        return wantsAll() || wantedWithHolders.contains(holder);
    }
}
