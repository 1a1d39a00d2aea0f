package dev.payonce.cli.takeover;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.payonce.cli.csv.Header;
import dev.payonce.cli.csv.Row;
import dev.payonce.cli.csv.Sheet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A file's charges, each order and each charge once. Two sorted lists take less memory than two maps would. */
final class ChargeFile {
    private static final int MOST_LINES = 2_000_000;

    private final List<OldCharge> byOrder = new ArrayList<>();
    private final List<OldCharge> byCharge = new ArrayList<>();
    private final Objections objections;
    private @Nullable ChargeRows rows;
    private long repeats;
    private long others;
    private long firstOtherLine;

    private ChargeFile(Objections objections) {
        this.objections = objections;
    }

    /** Throws for what is wrong with the whole file, and adds what is wrong with a row to the objections. */
    static ChargeFile read(Path path, Layout layout, Objections objections) throws IOException {
        ChargeFile file = new ChargeFile(objections);
        if (!Sheet.read(path, layout::isHeader, header -> file.visitor(layout, header))) {
            throw new IllegalArgumentException(
                    "The file has no header such as order_id,amount_minor,currency,charge_id. Save it as CSV in UTF-8"
                            + " with such a first line, or name its columns with the options that --help lists.");
        }
        requireNonNull(file.rows).checkWholeColumns(objections);
        file.index();
        return file;
    }

    List<OldCharge> charges() {
        return byOrder;
    }

    Optional<OldCharge> ofOrder(String orderId) {
        return find(byOrder, OldCharge::orderId, orderId);
    }

    Optional<OldCharge> withId(String chargeId) {
        return find(byCharge, OldCharge::chargeId, chargeId);
    }

    void describe(Consumer<String> say) {
        say.accept("Charges in the file: " + Totals.of(byOrder.stream().map(OldCharge::amount)) + ".");
        if (repeats > 0) {
            say.accept("Rows that repeat another, and count once: " + repeats + ".");
        }
        if (others > 0) {
            say.accept("Rows left out as totals or notes: %d, from line %d on.".formatted(others, firstOtherLine));
        }
    }

    private Consumer<Row> visitor(Layout layout, Header header) {
        ChargeRows reader = new ChargeRows(layout, header);
        rows = reader;
        return row -> add(reader, row);
    }

    private void add(ChargeRows reader, Row row) {
        if (row.line() > MOST_LINES) {
            throw new IllegalArgumentException(
                    "The file has more than " + MOST_LINES + " lines. Split it, and import one part after another.");
        } else if (row.cells().stream().allMatch(String::isBlank)) {
            return;
        } else if (reader.isNoCharge(row)) {
            firstOtherLine = others++ == 0 ? row.line() : firstOtherLine;
            return;
        }
        try {
            byCharge.add(reader.read(row));
        } catch (IllegalArgumentException refused) {
            objections.add(row.line(), String.valueOf(refused.getMessage()));
        }
    }

    private void index() {
        byCharge.sort(Comparator.comparing(OldCharge::orderId));
        for (OldCharge charge : byCharge) {
            OldCharge earlier = Iterables.getLast(byOrder, null);
            if (earlier == null || !earlier.orderId().equals(charge.orderId())) {
                byOrder.add(charge);
            } else if (earlier.toImport().equals(charge.toImport())) {
                repeats++;
            } else {
                objections.add(
                        charge,
                        "line %d has this order with another charge or amount, and an order can have only one"
                                .formatted(earlier.line()));
            }
        }
        byCharge.clear();
        byCharge.addAll(byOrder);
        byCharge.sort(Comparator.comparing(OldCharge::chargeId).thenComparingInt(OldCharge::line));
        for (int i = 1; i < byCharge.size(); i++) {
            OldCharge earlier = byCharge.get(i - 1);
            if (earlier.chargeId().equals(byCharge.get(i).chargeId())) {
                objections.add(
                        byCharge.get(i),
                        "line %d gives the charge %s to another order".formatted(earlier.line(), earlier.chargeId()));
            }
        }
    }

    private static Optional<OldCharge> find(List<OldCharge> sorted, Function<OldCharge, String> key, String wanted) {
        int index = Collections.binarySearch(Lists.transform(sorted, key::apply), wanted);
        return index < 0 ? Optional.empty() : Optional.of(sorted.get(index));
    }
}
