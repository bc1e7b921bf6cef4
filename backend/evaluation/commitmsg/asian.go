package commitmsg

// These scripts are matched a character at a time, so their phrases are listed one by one, with no "|".

var chinese = language{
	fix:         `修复, 修復, 修正, 修补, 纠正, 更正, 解决, 解決, 修改 ... bug, 修改 ... 问题, 修改 ... 错误, 处理 ... 问题`,
	feature:     `新增, 添加, 增加, 实现, 實現, 實作, 支持, 支援, 新功能`,
	performance: `性能, 效能, 提速, 加速`,
	refactoring: `重构, 重構, 重命名, 删除, 刪除, 移除, 清理, 简化, 整理, 抽取, 优化代码, 代码优化`,
	revert:      `回滚, 回退, 撤销, 還原`,
	upkeep:      `升级, 升級, 更新依赖, 发布版本`,
	fault:       `崩溃, 崩潰, 闪退, 泄漏, 泄露, 死锁, 死循环, 空指针, 越界, 卡死`,
	symptom:     `不正确, 不正確, 不生效, 失效, 报错, 有误, 的问题, 的問題`,
	cosmetic:    `错别字, 錯別字, 错字, 錯字, 拼写, 拼寫, 笔误, 代码格式, 代码风格, 编译警告`,
	tidying:     `格式, 格式化, 缩进, 警告, 注释, 註解, 文档`,
	filler:      `了, 的, 一些, 一下, 部分, 小, 代码, 文件, 问题, 問題, 错误`,
	vague:       `修改, 更新, 提交, 调整, 优化, 修复, 修復, 测试, 改动`,
	reason:      `因为, 因為, 由于, 为了, 為了, 避免, 防止, 以便, 否则, 导致, 導致, 时候`,
	breaking:    `删除, 刪除, 移除, 重命名, 废弃, 不兼容`,
	naming:      `重命名, 改名`,
}

var japanese = language{
	fix:         `直す, 直し, 解消, 是正, 不具合対応, バグ対応, フィックス`,
	feature:     `追加, 実装, 新規, 導入, サポート, できるように`,
	performance: `高速化, 最適化, パフォーマンス`,
	refactoring: `リファクタ, 削除, リネーム, 移動, 共通化, 名前を変更`,
	revert:      `差し戻, 元に戻, 取り消`,
	upkeep:      `バージョンアップ, 依存関係`,
	fault:       `バグ, 不具合, クラッシュ, リーク, 落ちる, デッドロック, 無限ループ`,
	symptom:     `間違, 誤っ, 誤り, 正しく, されない, 動かない`,
	cosmetic:    `誤字, 脱字, タイポ, 誤記, スペルミス`,
	tidying:     `フォーマット, インデント, コメント`,
	filler:      `を, の, した, しました, する, 微, 軽微な, 細かい, 色々, いろいろ, 諸々`,
	vague:       `修正, 変更, 調整, 対応, 作業中, バグ`,
	reason:      `ため, ので, 場合, とき, 時に, ないように`,
	breaking:    `削除, 廃止, リネーム, 破壊的`,
	naming:      `リネーム, 名前を変更`,
}

// In korean, 수정 is both "fix" and "edit", so it is a symptom: the diff may overrule it.
var korean = language{
	fix:         `해결, 고침, 고쳤, 고치, 픽스, 바로잡, 버그 ... 수정, 오류 ... 수정, 에러 ... 수정, 문제 ... 수정, 현상 ... 수정`,
	feature:     `추가, 구현, 지원, 도입`,
	performance: `최적화, 성능`,
	refactoring: `리팩토링, 리팩터링, 삭제, 제거, 정리, 분리, 이름 변경`,
	revert:      `되돌, 롤백`,
	upkeep:      `의존성, 버전 업`,
	fault:       `버그, 크래시, 누수, 데드락, 무한 루프`,
	symptom:     `수정, 잘못, 않는 문제, 않던`,
	cosmetic:    `오타, 맞춤법, 린트, 코드 스타일`,
	tidying:     `포맷, 포맷팅, 들여쓰기, 경고, 주석`,
	filler:      `을, 를, 함, 일부, 코드, 기타, 사항`,
	vague:       `수정, 변경, 업데이트, 작업, 커밋, 버그`,
	reason:      `때문, 위해, 위한, 경우, 방지, 도록`,
	breaking:    `삭제, 제거, 이름 변경`,
	naming:      `이름 변경`,
}
