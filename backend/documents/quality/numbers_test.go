package quality

import (
	"fmt"
	"strings"
	"testing"
)

func TestNumbersAreReadOrRefusedButNeverGuessed(t *testing.T) {
	for content, want := range map[string]string{
		"\ufeff1.5\r\n\r\n−2\r\n": "[1.5 -2]", "[1,5]": "[1 5]", "[\n1, 2,\n3\n]": "[1 2 3]", "1,2,3.5": "[1 2 3.5]", "1, 5": "[1 5]", "1; 2\t3": "[1 2 3]", "\"1\",\n\"2\",\n": "[1 2]",
		"\n\n1\nn/a": `line 4: "n/a" is not`, "NaN": "is not a number", "[1, null]": `"null" is not`, "[1, 2": "cut off", "[[1, 2], [3, 4]]": "flat array", " \n": "no numbers",
		"1,5": "one number or two", "1,5;2,5": "one number or two", "1,5 2,5 3": "one number or two", "2\n1,234.5": "line 2", "1\t4.5\n2\t6.5": "more than one column",
	} {
		numbers, err := ParseNumbers([]byte(content))
		if got := fmt.Sprint(numbers, err); !strings.Contains(got, want) || (err == nil) != strings.HasPrefix(want, "[") {
			t.Errorf("%q gave %s, want %s", content, got, want)
		}
	}
}
