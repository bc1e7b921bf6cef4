package text

import "testing"

func TestDecodeReadsWhatEditorsSave(t *testing.T) {
	for name, input := range map[string]string{
		"UTF-8":    "café",
		"BOM":      "\xef\xbb\xbfcafé",
		"UTF-16LE": "\xff\xfec\x00a\x00f\x00\xe9\x00",
		"UTF-16BE": "\xfe\xff\x00c\x00a\x00f\x00\xe9",
	} {
		if got := Decode([]byte(input)); got != "café" {
			t.Errorf("%s: got %q", name, got)
		}
		if IsBinary([]byte(input)) {
			t.Errorf("%s: taken for binary", name)
		}
	}
}

func TestDecodeReplacesInvalidBytes(t *testing.T) {
	for _, input := range []string{"caf\xe9!", "\xef\xbb\xbfcaf\xe9!", "\xff\xfec\x00a\x00f\x00\x00\xd8!\x00"} {
		if got := Decode([]byte(input)); got != "caf\ufffd!" {
			t.Errorf("%q: got %q", input, got)
		}
	}
}

func TestWording(t *testing.T) {
	for _, c := range [][2]string{
		{Repair("é and \xe9"), "é and \ufffd"},
		{Printable("a\x1b[2Jb\u202e\n"), "a\ufffd[2Jb\ufffd\n"},
		{Clip("ééééé", 5), "ééééé"},
		{Clip("éééééé", 5), "éééé…"},
		{Code("a`b\nc"), "`a'b c`"},
		{Count(1, "file"), "1 file"},
		{Count(1204, "dependency"), "1,204 dependencies"},
		{Count(2, "branch"), "2 branches"},
		{Number(-123456), "-123,456"},
		{List([]string{"a", "b", "c"}, 3), "a, b and c"},
		{List([]string{"a", "b", "c"}, 2), "a, b and 1 more"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
