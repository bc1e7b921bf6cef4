package commitmsg

import (
	"quorum/backend/change"
	"strings"
	"testing"
)

// each runs over messages that are parted by " | " or by lines. A "¶" in one is a blank line.
func each(messages string, check func(message string)) {
	for line := range strings.Lines(messages) {
		for message := range strings.SplitSeq(strings.TrimSpace(line), " | ") {
			check(strings.ReplaceAll(message, "¶", "\n\n"))
		}
	}
}

func expect(t *testing.T, want change.Intent, messages string) {
	t.Helper()
	each(messages, func(message string) {
		claim := ClaimOf(message)
		if claim.Certainty == Hinted {
			claim.Intent = change.Unstated
		}
		if claim.Intent != want {
			t.Errorf("%q is a %s, want a %s", message, claim.Intent, want)
		}
	})
}

func TestLabels(t *testing.T) {
	expect(t, change.Fix, `fix: totals | fix(cart)!: totals | fix:totals | FIX: totals | [fix] totals | [BUGFIX] totals
		BUG: totals | fix：合计
		🐛 Totals | :bug: Totals | 🚑️ Totals | :ambulance: Totals | 🩹 Totals | Totals 🐛 | 🎨 fix(cart): totals | SHOP-12 fix: totals
		net/http: fix redirects | cmd/go, os: fix paths | pr list: fix paging | [cart] [api] Fixed totals | release: fix the upload
		Fix totals: add the tax | fix(types): infer the handler's result | fix(parser): nested comments | fix: add the tax
		Fix/total rounding (#12) | [Bug Fix] totals`)
	expect(t, change.Feature, `feat: fix prices for a year | feat(cart): prevent double orders¶Fixes #12 | ✨ Paging
		:sparkles: Paging | ENH: paging
		net/http: add Server.Protocols | crash: add a reporter | security: add an audit log | Bug 1234 - Add paging`)
	expect(
		t,
		change.Refactoring,
		`refactor: fix the layering | chore: Refactor the menu | ♻️ Totals | :recycle: Totals | refactor(cart): avoid a leak of internals`,
	)
	expect(t, change.Upkeep, `chore: fix the logo | 🚨 Fix the cart | ✏️ Fix the label | :pencil2: Label | fix(lint): unused name
		fix(deps): update pad | v1.2.0
		Version 0.23.3 (#2540) | 4.1.0 release`)
	expect(t, change.Performance, `perf: totals | ⚡️ Totals | Speed up totals | Avoid an allocation when hashing`)
	expect(t, change.Writing, `docs: fix the crash example | 📝 Totals | Fix the javadoc of Cart | Fix broken link in README
		Add docs for the cart
		Document that counts can be wrong`)
	expect(t, change.Revert, `Revert "Fix totals" | ⏪ Totals`)
}

func TestFixesThatNeverSayFix(t *testing.T) {
	expect(t, change.Fix, `The total was wrong for one item | No longer crashes on an empty cart | Don't charge tax when the cart is empty
		Do not drop the last line if it is empty | Avoid a leak of sockets | Prevent double orders | Handle nil users
		Use the correct time zone | Export failed for names with commas | Cart showed stale prices | Totals no longer go negative
		The button did nothing on Safari | Orders of 100 got no discount | Fix typo in condition that let guests check out
		Close the file properly | Off-by-one in paging | Race condition in the pool | NPE in Cart.total
		Guard against division by zero
		Discount was applied twice | Login doesn't work on Safari | Stop losing the last row | Upload fails when the name has a space
		Add a lock to prevent a data race | Add missing await | Add a null check | Correct the rounding
		Resolve the issue with paging
		Remove the cache that caused wrong totals | Rename total and fix its rounding | Export button fix | Fix typo that broke login
		Fix the crash that clippy found | Fix date formatting | Fix comment parsing | Fix the warning dialog
		Fixed width of the table
		Fix circular import | Fix the linter when the config is empty | Fix totals and update docs | Work around a Safari quirk
		Users were logged out unexpectedly | Empty list causes IndexError in total | Plug a memory leak | Return the right status
		Dates were shown a day early | Orders over 100 never got the discount | Avoid KeyError for unknown users
		Fix the grammar for nested lists`)
}

func TestTheBodySpeaksWhereTheSubjectDoesNot(t *testing.T) {
	expect(t, change.Fix, `Round half up¶The total was wrong for odd prices. | Round half up¶Fixes #12
		Move the lock¶This fixes a deadlock.
		Round half up¶Fixes: 0a1b2c3d4e5f ("Round down") | Merge pull request #3 from ann/totals¶Fix totals
		Merge branch 'fix-totals'`)
	expect(t, change.Feature, `Add paging¶Fixes #12 | Add paging, fixes #12 | Support Windows (fixes #12) | Fixes #12: add paging
		Allow empty carts¶It was wrong to refuse them. | Merge pull request #3 from ann/fix-12¶Add paging`)
	expect(t, change.Refactoring, `Remove the old cache¶Fixes #12 | Extract the parser¶It is easy to get wrong.`)
	expect(t, change.Unstated, `Paging (#3)¶* first try¶* fix the crash | Paging¶<!-- If this fixes a bug, say so -->
		Improve the error¶Fixes #12 | Paging¶Also fix a typo. | Merge branch 'main' into fix-totals`)
}

func TestWordsThatOnlyLookLikeAFix(t *testing.T) {
	expect(t, change.Unstated, `Prefix the keys | Update the fixture | Use a fixed-size buffer | Use a fixed seed
		Suffix ids with the shard | Update debug output
		Update crash.go | Update the bug report template | Tune the linear regression | Call `+"`fix`"+` from main
		Handle resize events | Resolve symlinks`)
	expect(t, change.Feature, `Add a crash reporter | Add gamma correction | Add fixed point numbers
		Add an option to prevent sleep | Add a leak detector
		Add a fix command | Show an error when the password is wrong | Add a --fix flag | Implement deadlock detection`)
	expect(t, change.Refactoring, `Rename fix to repair | Rename bugs to issues | Remove the fix for IE
		Refactor to avoid a leak of internals`)
	expect(t, change.Unstated, `Return an error if it is not mergeable | Ruby 2 is not supported
		Detect broken links | Improve the message for wrong types`)
	expect(t, change.Testing, `Add a regression test for the crash | Add tests for the fix`)
}

func TestPleasingAToolIsUpkeep(t *testing.T) {
	expect(t, change.Upkeep, `Fix ruff error and script | Fix lint | fix: eslint errors | Fix clippy warnings | Fix mypy
		Appease rubocop | Make the linter happy
		Fix compiler warnings | Fix unused variable warning | Silence a gcc warning | Fix formatting
		Fix indentation in the cart | gofmt
		Fix a typo | fix: typo in the label | Typo fix | Correct spelling | Fix CI | Fix imports | Fix type hints
		Run eslint --fix | Fix merge conflicts
		Fix some go vet complaints | Fix -Wshadow warning | Add a cast to fix a compiler warning | Add missing type hints | Fix black
		Fix a typo in the error shown when saving | Fix typo in crash message | Fix line too long | Linter-Fehler behoben`)
}

func TestOtherLanguages(t *testing.T) {
	expect(t, change.Fix, `Fehler bei der Summe behoben | Absturz beim Speichern | Rundung korrigiert
		Corrige le total du panier | Correction du total
		Corregir el total | Arreglado el carrito | Correção do total | Corrigido o carrinho | Corretto il totale
		Risolto il problema del totale
		Fout in het totaal opgelost | Naprawiono sumę koszyka | Poprawka sumy | Sepet toplamı düzeltildi
		Ekle butonu hatasi giderildi
		Исправлена сумма корзины | Починил корзину | Виправлено суму | 修复添加商品时的崩溃 | 修正購物車合計 | 解决登录失败的问题
		合計の計算を修正 | 追加ボタンの不具合を修正しました | 장바구니 합계 오류 수정 | 로그인 버그수정 | 합계 계산 수정 | 추가 버튼 오류 수정`)
	expect(t, change.Feature, `Fehlerbehandlung hinzugefügt | Ajoute la pagination | Añadir paginación | Adiciona paginação
		Aggiunta la paginazione
		Paginering toegevoegd | Dodano stronicowanie | Sayfalama eklendi | Добавлена пагинация | 新增分页 | ページングを追加 | バグ報告機能を追加
		페이지 기능 추가 | 회원 정보 수정 기능 추가`)
	expect(t, change.Upkeep, `Tippfehler korrigiert | Corrige une faute de frappe | Corregir errata | Corrige erro de digitação
		Corretto un refuso
		Typfout opgelost | Poprawiono literówkę | Yazım hatası düzeltildi | Исправлена опечатка | 修复错别字 | 誤字を修正 | 오타 수정
		Formatierung korrigiert`)
	expect(t, change.Unstated, `Фиксированная ширина | Багажник | デバッグ出力 | 디버그 출력`)
}

func TestExplains(t *testing.T) {
	for want, messages := range map[bool]string{
		true: `Cache totals because they are slow | Cache totals to speed up the cart | Cache totals¶Otherwise it times out.
			Cache totals¶Each page of the cart asked the database for them anew. | Summe cachen, weil sie langsam ist
			Кешировать сумму, чтобы ускорить корзину | 缓存合计，避免重复查询 | 遅いため合計をキャッシュ | 속도를 위해 합계 캐시
			Fix the wrong total | Remove the unused cache`,
		false: `Cache totals | Cache totals¶Signed-off-by: One Author With A Very Long Name Indeed <a@example.com> | 缓存合计¶见购物车页面的代码
			Cache the totals of each cart and of each order (#3)¶* Cache the totals of each cart and of each order | 显示时间 | 時間を表示
			Fix the paging bug | Add a crash reporter | Add a new cart`,
	} {
		each(messages, func(message string) {
			if Read(message).Explains != want {
				t.Errorf("%q: Explains is not %v", message, want)
			}
		})
	}
}

func TestVague(t *testing.T) {
	for want, messages := range map[bool]string{
		true: `wip | Fix stuff | minor changes | fix: bugs | ... | Kleine Änderungen | varios cambios | Мелкие правки
		修改了一些代码 | 微修正 | 코드 수정`,
		false: `parser: fix | Fix #12 | Update¶The paging. | Fix paging | Warenkorb angepasst | 修改锁 | تحديث السلة
		Merge branch 'paging' | Update Go`,
	} {
		each(messages, func(message string) {
			if Read(message).Vague != want {
				t.Errorf("%q: Vague is not %v", message, want)
			}
		})
	}
}

func TestAnnouncesBreak(t *testing.T) {
	each(`feat!: paging | 💥 Paging | Paging¶BREAKING CHANGE: no offset | Alte API entfernt | 移除旧接口`, func(message string) {
		if !Read(message).AnnouncesBreak {
			t.Errorf("%q announces no break", message)
		}
	})
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"", "fix(", "[", ":", "`", "#", "Merge \"", "Merge branch '", "\xff'", "added", "🐛", "a-"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, message string) {
		claim := Read(message).Claim
		if claim.Intent == "" || claim != ClaimOf(message) {
			t.Errorf("%q: %+v", message, claim)
		}
	})
}
