package closeread

import (
	"regexp"
	"slices"
	"strings"

	"quorum/backend/change"
)

const (
	anySQL = sql | migration | script | code
	// firstName matches the first argument of a call, if it is a name: ('a', (name: "a" or :a.
	firstName = `\(? (?:name[:=] )?[:"']([\w.]+)["']?`
	nextName  = ` , (?:\w+[:=] )?\[?[:"'](\w+)`

	dropsTable  = "{file} drops the table {1}"
	dropsColumn = "{file} drops the column {1}"
	emptiesIt   = "{file} deletes every row of {1}"
)

var dataLossPatterns = []pattern{
	// SQL, in its own files and in strings
	{
		in: anySQL, words: "drop", inStrings: true, only: runsOnData,
		match: loose(`\bDROP\s+TABLE\s+(?:IF\s+EXISTS\s+)?` + sqlName),
		says:  dropsTable,
	},
	{
		in: anySQL, words: "drop", inStrings: true, only: runsOnData,
		match: loose(`\bDROP\s+(?:DATABASE|SCHEMA|KEYSPACE)\s+(?:IF\s+EXISTS\s+)?` + sqlName),
		says:  "{file} drops {1} with all that is in it",
	},
	{
		in: anySQL, words: "drop", inStrings: true, only: dropsRealColumn,
		match: loose(`\bALTER\s+TABLE\s+(?:IF\s+EXISTS\s+)?(?:ONLY\s+)?` + sqlName + `
			\s(?:[^;]*?,)?? DROP\s+(?:COLUMN\s+)?(?:IF\s+EXISTS\s+)?` + sqlName),
		says: "{file} drops the column {2} of {1}",
	},
	{
		in: anySQL, words: "truncate", inStrings: true, only: runsOnData,
		match: loose(`(?:^|[;"'\x60\n]) TRUNCATE\s+(?:TABLE\s+)?(?:ONLY\s+)?` + sqlName + ` (?:[;,"'\x60]|$|CASCADE|RESTART)`),
		says:  emptiesIt,
	},
	{
		in: anySQL, words: "delete", inStrings: true, only: runsWhole,
		match: loose(`\bDELETE\s+FROM\s+` + sqlName + `(?:\s+WHERE\s+(?:1 = 1|true))? (?:;|$|["'\x60]+ (?:[),;]|$))`),
		says:  emptiesIt,
	},
	{
		in: sql | migration, words: "update", inStrings: true, only: erasesOldColumn,
		match: loose(`\bUPDATE\s+` + sqlName + `\s+SET\s+` + sqlName + ` = (?:NULL|''|0) (?:;|$|["\x60]+ (?:[),;]|$))`),
		says:  "{file} erases {2} in every row of {1}",
	},

	// Schema tools: Rails, Alembic, Knex, Sequelize, TypeORM, Entity Framework, Laravel, Ecto, Django, Liquibase
	{
		in: migration, words: "drop", only: holdsData,
		match: loose(`(?:\bdrop_?(?:join_)?table(?:IfExists)?|Schema::drop(?:IfExists)?|\bdrop(?:_if_exists)?[\s(]table|
			dropCollection)` + firstName),
		says: dropsTable,
	},
	{
		in: migration, words: "remove drop", only: holdsData,
		match:  loose(`\b(?:remove_?columns?|remove_reference|drop_?column)\(? [:"']([\w.]+)["']? , \[?[:"'](\w+)`),
		unless: loose(`(?m)^\$?(?:t|table)(?:\.|->)`),
		says:   "{file} drops the column {2} of {1}",
	},
	{
		in: migration, words: "drop", only: isUpHalf,
		match: loose(`\bDropColumn\(name:"(\w+)",(?:schema:"\w+",)?table:"(\w+)"`),
		says:  "{file} drops the column {1} of {2}",
	},
	{
		in: migration, words: "remove drop", only: isUpHalf,
		match: loose(`(?:\b(?:t|table|batch_op|\w*builder)(?:\.|->)(?:drop_?columns?|remove)|^remove\s|\)\.dropColumn)\(?\[?[:"'](\w+)`),
		says:  dropsColumn,
	},
	{
		in: migration, words: "drop", only: isUpHalf,
		match: loose(`Migrator\(\)\.Drop(?:Table|Column)\([^)]*\)|Table::drop\(\)\.table\([^)]*\)|\.drop_column\(\w+::\w+\)`),
		says:  "{file} runs {code}",
	},
	{
		in: migration, words: "unset", only: isUpHalf,
		match: loose(`update_?many\(\{\},\{["']?\$unset["']?:\{["']?([\w.]+)`),
		says:  "{file} erases {1} in every document",
	},
	{
		in: code, words: "destructive force schema deleted migration", only: isUnconditional,
		match: loose(`fallbackToDestructiveMigration\(|\bsync\(\{force:true\}\)|\bdropSchema:true|\.EnsureDeleted(?:Async)?\(|
			deleteRealmIfMigrationNeeded(?:\(|[:=]true)`),
		unless: loose(`seed`),
		says:   "{code} in {file} recreates the database, and discards what is stored",
	},
	{
		in: migration, words: "delete", only: isUpHalf,
		match:  loose(`\bDeleteModel` + firstName),
		unless: loose(`state_operations`),
		says:   "{file} drops the table of {1}",
	},
	{
		in: migration, words: "remove", only: isUpHalf,
		match:  loose(`\bRemoveField\((?:model_name=)?["'](\w+)["']` + nextName),
		unless: loose(`state_operations`),
		says:   "{file} drops the column {2} of {1}",
	},
	{
		in: settings, words: "drop", only: isUpHalf,
		match: loose(`^(?:<|-\s|")drop(?:Table|Column)\b.*`),
		says:  "{file} has the change {code}",
	},

	{
		in: settings, words: "model", removed: true, only: hasNoMigration,
		match: loose(`^model\s+(\w+) \{`),
		near:  loose(`\.prisma\b`),
		says:  "The model {1} is removed from {file}, so the next migration drops its table",
	},
	{
		in: settings, words: "string int boolean date json float decimal bytes", removed: true, only: leavesItsModel,
		match: loose(`^(\w+)\s+(?:String|(?:Big)?Int|Boolean|DateTime|Json|Float|Decimal|Bytes)\b`),
		near:  loose(`\.prisma\b`),
		says:  "The field {1} is removed from {file}, so the next migration drops its column",
	},

	// Deleting through an ORM
	{
		in: migration | script, words: "all", only: isUpHalf,
		match: loose(`(?:^|[^.\w])((?-i:[A-Z])[\w:]*)(?:\.unscoped|\.all)?\.(?:delete|destroy)_all\b(?:[^(]|$)`),
		says:  emptiesIt,
	},
	{
		in: migration | script, words: "delete", only: isUpHalf,
		match: loose(`(\w+)\.(?:objects\.all\(\)|query)\.delete\(\)`),
		says:  emptiesIt,
	},
	{
		in: migration | script, words: "many remove", only: isUpHalf,
		match: loose(`(\w+)["')]*\.(?:delete_?many\((?:\{\})?|remove\(\{\})\)`),
		says:  emptiesIt,
	},
	{
		in: migration | script, words: "truncate del delete", only: isUpHalf,
		match: loose(`(?:knex|DB::table)\(["'](\w+)["']\)(?:\.|->)(?:truncate|del|delete)\(\)`),
		says:  emptiesIt,
	},
	{
		in: migration | script, words: "drop flushall flushdb", only: isUpHalf,
		match: loose(`\b(?:db\.\w+|collection\([^)]*\))\.drop\(\)|\.(?:drop_all|drop_?Database|flushall|flushdb)\(\)`),
		says:  "{file} runs {code}",
	},

	// Narrowing
	{
		in: sql | migration, words: "alter modify", inStrings: true, only: narrows,
		match: loose(`\b(?:ALTER\s+(?:COLUMN\s+)?|
			MODIFY\s+(?:COLUMN\s+)?)` + sqlName + `\s+(?:(?:SET\s+DATA\s+)?TYPE\s+)?(` + boundedType + `)`),
		says: "{file} narrows the column {1} to {2}",
	},
	{
		in: migration, words: "change", only: narrows,
		match: loose(`change_column\(? :\w+, :(\w+), :(?:string|text).*(limit: \d+)`),
		says:  "{file} narrows the column {1} to {2}",
	},
	{
		in: migration, words: "alter", only: narrows,
		match: loose(`alter_column\((?:["']\w+["'],)?["'](\w+)["'].*\btype_=(?:\w+\.)*(\w+\((?:length=)?\d+\))`),
		says:  "{file} narrows the column {1} to {2}",
	},
	{
		in: migration, words: "alter", only: narrows,
		match: loose(`AlterColumn<\w+>\(name:"(\w+)".*\b(maxLength:\d+)`),
		says:  "{file} narrows the column {1} to {2}",
	},
	{
		in: migration, words: "alter", only: narrowsKnownSize,
		match: loose(`AlterField\([^()]*\bname=["'](\w+)["'],field=[\w.]+\([^()]*?(max_length=\d+)`),
		says:  "{file} narrows the column {1} to {2}",
	},
	{
		in: migration, words: "alter change", only: narrows,
		match: loose(`string\(["'](\w+)["'], (\d+)\).*(?:\.alter|->change)\(\)`),
		says:  "{file} narrows the column {1} to {2} characters",
	},

	// Commands
	{
		in: script | container, words: "loss reset fresh drop dropdb flush flushall flushdb", only: isDeployed,
		match: loose(`--accept-data-loss|--force-reset|\bmigrate:fresh|\b(?:rails|rake)\s+db:(?:drop|reset)|\bdropdb\s+\S+|
			manage\.py\s+flush|redis-cli\b.*\bflush(?:all|db)`),
		unless: loose(`test|dev\b|local|e2e|workflows/`),
		says:   "{file} runs {code}, which discards what is stored",
	},
	{
		in: script | pipeline, words: "rm rb delete destroy",
		match: loose(`aws\s+s3\s+(?:rm\b.*--recursive|rb\b.*--force)|gsutil\s+(?:-m\s+)?rm\s+-r|kubectl\s+delete\s+(?:pvc?|namespace|
			ns)\b|terraform\s+destroy.*-auto-approve`),
		unless: loose(`preview|cache|tmp|temp|test`),
		says:   "{file} runs {code}",
	},
	{
		in: script, words: "volume rm", only: isDeployed,
		match:  loose(`docker\s+volume\s+(?:rm|prune)\b.*|\brm\s+-[rf]{2}\s+"?\$\{?\w*(?:DATA|BACKUP|UPLOAD)\w*\S*`),
		unless: loose(`tmp|temp|test|meta`),
		says:   "{file} runs {code}",
	},
	{
		in: script, words: "rm",
		match:  loose(`\brm\s+-[rf]{2}\s+["']?/(?:var/lib/(?:postgres|mysql|mongo|redis)|(?:[\w/]+/)?(?:data|uploads|backups?)\b)\S*`),
		unless: loose(`/tmp/|dockerfile`),
		says:   "{file} runs {code}",
	},

	// Infrastructure
	{
		in: infrastructure, words: "destroy snapshot delete", only: isDeployed,
		match: loose(`(?:force_?destroy|skip_?final_?snapshot|auto_?delete_?objects)≔true|RemovalPolicy\.DESTROY`),
		says:  "{code} in {file} lets what it stores be destroyed with it",
	},
	{
		in: infrastructure, words: "protection prevent", only: isDeployed,
		match: loose(`(?:deletion_?protection(?:_?enabled)?|prevent_destroy|purge_protection_enabled)≔false`),
		says:  "{code} in {file} turns off the protection against deletion",
	},
	{
		in: settings, words: "protection prevent retain", removed: true, only: goesUnreplaced,
		match: loose(`(deletion_?protection|prevent_destroy|DeletionPolicy)≔(?:true|Retain)`),
		says:  "{code} is removed from {file}",
	},
	{
		in: settings, words: "delete",
		match: loose(`(?:DeletionPolicy|ReclaimPolicy)≔Delete`),
		was:   loose(`Retain|Snapshot`),
		says:  "{code} in {file} lets what it stores be destroyed with it",
	},
	{
		in: settings, words: "suspended", only: inOldFile,
		match: loose(`status≔Suspended`),
		near:  loose(`versioning`),
		says:  "{code} in {file} stops a bucket from keeping what is overwritten",
	},
	{
		in: settings, words: "retention", only: isDeployed,
		match: loose(`backup_?retention_?(?:period|days)≔0\b`),
		says:  "{code} in {file} turns off backups",
	},
	{
		in: settings, words: "resource", removed: true, only: isDestroyed,
		match: loose(`^resource "(aws_(?:db_instance|rds_cluster|s3_bucket|dynamodb_table|ebs_volume|efs_file_system)|
			google_(?:sql_database(?:_instance)?|storage_bucket|bigquery_dataset)|azurerm_(?:storage_account|\w*sql_\w*(?:database|
			server)))" "([\w-]+)"`),
		says: "The {1} named {2} is removed from {file}, so applying it destroys what that stores",
	},
	{
		in: settings, words: "persistent", removed: true, only: isDeployed,
		match: loose(`^kind≔(PersistentVolume(?:Claim)?)\b`),
		says:  "A {1} is removed from {file}, so applying it can destroy what that stores",
	},
	{
		in: settings, words: "ddl", only: isDeployed,
		match: loose(`ddl[.-]auto≔create(?:-drop)?\b`),
		was:   loose(`ddl[.-]auto`),
		says:  "{code} in {file} recreates the schema at each start",
	},
}

var (
	notColumns  = setOf("constraint index key primary foreign default not check unique if trigger identity expression")
	proseWords  = setOf("the a an this that your for and is failed statement statements")
	runsQueries = loose(`exec|query|sql|raw|run|prepare|statement|migrat`)
)

// runsOnData is holdsData for SQL, which a program may also just talk about or build from parts.
func runsOnData(r *reading, m match) bool {
	name := strings.ToLower(bareName(m.groups[1]))
	rest := m.text[m.offset+len(m.groups[0]):]
	isBuilt := strings.IndexAny(rest, "{$%") == 0 || name == "if" || name == "table" || strings.HasSuffix(name, "_")
	isRun := m.statement == nil || m.file.is(migration) || runsQueries.MatchString(m.statement.Code)
	isProse := proseWords[name] || !m.file.is(sql|migration) && strings.ToUpper(m.groups[0][:6]) != m.groups[0][:6] && !m.file.is(script)
	return isRun && !isBuilt && !isProse && !testWords.occursIn(name) && holdsData(r, m)
}

// runsWhole leaves out a query that is kept in a variable, since its condition may be added later.
func runsWhole(r *reading, m match) bool {
	isKept := m.statement != nil && len(m.statement.Calls()) == 0 && strings.Contains(m.statement.Code, "=")
	if isKept && m.statement.Next() != nil &&
		containsAny(strings.ToUpper(strings.Join(m.Lines[m.line:min(len(m.Lines), m.line+10)], "")), "WHERE") {
		return false
	}
	return runsOnData(r, m)
}

func dropsRealColumn(r *reading, m match) bool {
	column := strings.ToLower(bareName(m.groups[2]))
	return !notColumns[column] && !temporaryWords.occursIn(column) && runsOnData(r, m)
}

// erasesOldColumn leaves out a column that the same file has just added.
func erasesOldColumn(r *reading, m match) bool {
	added := loose(`\badd[\s_]*(?:column)?\b[^;\n]*` + regexp.QuoteMeta(bareName(m.groups[2])))
	return !added.MatchString(m.Text) && runsOnData(r, m)
}

// goesUnreplaced leaves a protection that was given another value to the pattern for that value.
func goesUnreplaced(r *reading, m match) bool {
	return strings.Count(m.file.New.Text, m.groups[1]) < strings.Count(m.file.Old.Text, m.groups[1]) && leavesItsPlace(r, m)
}

// hasNoMigration leaves the drop to be reported where a migration makes it.
func hasNoMigration(r *reading, _ match) bool {
	return !slices.ContainsFunc(r.files, func(file *editedFile) bool { return file.is(sql) })
}

func leavesItsModel(r *reading, m match) bool {
	_, kept := m.across(max(0, m.outlined().Parent(m.line)))
	return kept && hasNoMigration(r, m) && len(m.replacements()) == 0
}

// isDestroyed leaves out a resource that Terraform is told has moved or is to be forgotten.
func isDestroyed(r *reading, m match) bool {
	for _, file := range r.files {
		keeps := containsAny(file.New.Text, "moved {", "removed {") && strings.Contains(file.New.Text, m.groups[1]+"."+m.groups[2])
		if file.Status != change.Deleted && keeps {
			return false
		}
	}
	return true
}
