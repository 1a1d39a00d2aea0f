package dev.payonce.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.List;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class BookmarkFormatTest {
    @Test
    void aBookmarkKeepsItsStoredForm() {
        Bookmark bookmark = new Bookmark("t", "i", 1, List.of(new Bookmark.Mark(2, 3, 4), new Bookmark.Mark(5, 6, 7)));
        byte[] golden = HexFormat.of().parseHex("02" + "0274" + "0269" + "02" + "04" + "040608" + "0a0c0e");

        assertThat(bookmark.toBytes()).isEqualTo(golden);
        assertThat(Bookmark.read(golden)).isEqualTo(bookmark);
    }

    @Test
    void aGapKeepsItsStoredFormAndItsId() {
        Gap gap = new Gap(new TopicPartition("t", 1), "i", 2, 3, 4, 5);
        byte[] golden = HexFormat.of().parseHex("02" + "0274" + "02" + "0269" + "0406080a");

        assertThat(gap.toBytes()).isEqualTo(golden);
        assertThat(Gap.read(golden)).isEqualTo(gap);
        assertThat(gap.id()).isEqualTo("i/1/2/3");
    }
}
