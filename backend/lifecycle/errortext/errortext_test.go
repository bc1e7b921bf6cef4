package errortext

import "testing"

func TestErrorsAreClassifiedByTheirMostTellingLine(t *testing.T) {
	for _, c := range []struct {
		message string
		mode    Mode
		cause   string
	}{
		{"Exit code 1\nok  shop/cart\n--- FAIL: TestTotal (0.00s) in the cart\nFAIL", "test_failure", "--- FAIL: TestTotal (0.00s) in the cart"},
		{"Traceback (most recent call last):\n  File \"a.py\"\nModuleNotFoundError: No module named 'x'", "build_error", "ModuleNotFoundError: No module named 'x'"},
		{"<tool_use_error>String to replace not found in file.</tool_use_error>", "edit_mismatch", "String to replace not found in file."},
		{"\x1b[31mPermission denied\x1b[0m", "permission_error", "Permission denied"},
		{"Command timed out after 2m", "timeout", "Command timed out after 2m"},
		{"The kettle is cold", CommandFailed, "The kettle is cold"},
		{"", CommandFailed, "(no message)"},
	} {
		if got := Read(c.message, true); got.Mode != c.mode || got.Cause != c.cause {
			t.Errorf("%q is %s: %q", c.message, got.Mode, got.Cause)
		}
	}
}

func TestLikeErrorsShareASignature(t *testing.T) {
	first := Signature("src/a.ts(6,33): cannot find module 'left-pad' after 12ms")
	if first != Signature("lib/b/c.tsx(100,2): cannot find module 'react' after 3ms") ||
		first == Signature("src/a.ts(6,33): cannot find name 'left' after 12ms") {
		t.Error(first)
	}
}
