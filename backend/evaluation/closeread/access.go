package closeread

import (
	"slices"
	"strings"

	"github.com/samber/lo"
)

const infrastructure = settings | code

var (
	notInbound = loose(`egress|outbound|destination|_route\b|_route_table|route \{|ec2::route|nat_?gateway|dest_range|deny|\bexcept\b|
		description≔.*0\.0\.0\.0`)
	denies = loose(`effect≔deny|effect\.deny|not_?actions|not_?principal`)
)

var accessPatterns = []pattern{
	// Networks
	{
		in: settings, words: "0",
		match:  loose(`(?:cidr|source|range|address|ip|allow|ingress|network|value)\w*.{0,80}?(?:\b0\.0\.0\.0/0|::/0)`),
		unless: notInbound,
		says:   "{code} in {file} lets in any address",
	},
	{
		in: code, words: "0", only: isInbound,
		match: loose(`\b(?:cidr_?(?:blocks?|ip)|source_?ranges)≔(?:0\.0\.0\.0/0|::/0)["']`),
		says:  "{code} in {file} lets in any address",
	},
	{
		in: settings, words: "255",
		match: loose(`end_?ip_?address≔255\.255\.255\.255`),
		says:  "{code} in {file} lets in any address",
	},
	{
		in: settings, words: "trust", only: isDeployed,
		match: loose(`^host\w*\s.*\s(?:0\.0\.0\.0/0|::/0|all)\s+trust\b`),
		says:  "{code} in {file} lets anyone log in without a password",
	},
	{
		in: code, words: "ipv4",
		match: loose(`(?:addIngressRule|add_ingress_rule|allow_?From)\(?(?:\w+\.)*any_?Ipv4`),
		says:  "{code} lets in any address",
	},
	{
		in: settings, words: "source",
		match:  loose(`source_?address_?prefix≔(?:\*|internet\b)`),
		unless: notInbound,
		says:   "{code} in {file} lets in any address",
	},
	{
		in: infrastructure, words: "publicly public", only: isDeployed,
		match: loose(`(?:publicly_?accessible|public_?network_?access(?:_enabled)?|associate_?public_?ip_?address|
			endpoint_?public_?access)≔(?:true|enabled)`),
		says: "{code} in {file} gives it a public address",
	},
	{
		in: settings, words: "balancer port", only: isDeployed,
		match:  loose(`\btype≔(LoadBalancer|NodePort)\b`),
		unless: loose(`internal`),
		says:   "{code} in {file} exposes a service outside the cluster",
	},
	{
		in: container, words: "22 1433 2375 3306 5432 5672 6379 9200 11211 27017", only: isDeployed,
		match: loose(`ports≔(?:0\.0\.0\.0:)?\d+:(22|1433|2375|3306|5432|5672|6379|9200|11211|27017)\b`),
		says:  "{file} publishes port {1} on every interface of the host",
	},
	{
		in: container, words: "ports", only: isDeployed,
		match: loose(`ports≔(?:0\.0\.0\.0:)?\d+:(\d+)`),
		was:   loose(`127\.0\.0\.1:\d+:`),
		says:  "{file} publishes port {1} on every interface, where it was bound to `127.0.0.1`",
	},
	{
		in: container, words: "expose",
		match: loose(`^EXPOSE\b.*\b(22|2375)\b`),
		says:  "{file} exposes port {1}",
	},
	{
		in: settings, words: "bind listen host", only: isDeployed,
		match: loose(`\b(?:bind|listen|host)[\w-]*\W+(?:0\.0\.0\.0|\*)`),
		was:   loose(`\b(?:bind|listen|host)[\w-]*\W+(?:127\.0\.0\.1|localhost)`),
		says:  "{code} in {file} listens on every interface, where it was local",
	},

	{
		in: settings, words: "65535",
		match:  loose(`to_?port≔65535`),
		was:    loose(`to_?port`),
		unless: notInbound,
		says:   "{code} in {file} opens every port",
	},
	{
		in: settings, words: "policy", removed: true, only: keepsWhatItGuarded,
		match: loose(`^kind≔(NetworkPolicy)\b`),
		says:  "A {1} is removed from {file}",
	},

	// Buckets and roles
	{
		in: settings, words: "block", removed: true, only: keepsWhatItGuarded,
		match: loose(`^resource "(aws_s3_(?:bucket|account)_public_access_block)"`),
		says:  "An {1} is removed from {file}",
	},
	{
		in: infrastructure, words: "public",
		match: loose(`(?:acl|access_?control)(?:≔|\s)(?:\w+\.)*public[-_]?read(?:[-_]?write)?|public_?read_?access≔true`),
		says:  "{code} in {file} opens the storage to everyone",
	},
	{
		in: infrastructure, words: "public",
		match: loose(`(?:(?:block|ignore)_?public_?(?:acls|policy)|restrict_?public_?buckets)≔false`),
		says:  "{code} in {file} lifts the block on public access",
	},
	{
		in: settings, words: "access public",
		match: loose(`container_access_type≔(?:blob|container)|allow_?(?:blob_?public_?access|nested_items_to_be_public)≔true`),
		says:  "{code} in {file} opens the storage to everyone",
	},
	{
		in: settings, words: "users unauthenticated anonymous", only: isDeployed,
		match: loose(`(?:members?|entity|name)≔(?:allUsers|allAuthenticatedUsers|system:unauthenticated|system:anonymous)\b|
			--allow-unauthenticated`),
		unless: denies,
		says:   "{code} in {file} grants access to everyone",
	},
	{
		in: settings, words: "principal principals identifiers aws",
		match:  loose(`\b(?:principal|identifiers|aws)≔\*["']`),
		unless: denies,
		says:   "{code} in {file} grants access to everyone",
	},
	{
		in: code, words: "principal",
		match:  loose(`\b(?:Any|Star)Principal\(\)`),
		unless: denies,
		says:   "{code} in {file} grants access to everyone",
	},
	{
		in: settings, words: "read write",
		match: loose(`"\.(read|write)"≔true`),
		says:  "{code} in {file} lets anyone {1}",
	},
	{
		in: infrastructure, words: "action actions",
		match:  loose(`\bactions?≔(?:[^\]]*["'])?((?:[a-z0-9-]+:)?\*)(?:["']|$)`),
		near:   loose(`effect|statement|policy|resource|iam`),
		unless: denies,
		says:   "{file} allows every action in {1}",
	},
	{
		in: infrastructure, words: "administrator full power", inStrings: true,
		match: loose(`\b(AdministratorAccess|PowerUserAccess|(?:Amazon|AWS|IAM)\w*FullAccess)\b`),
		near:  loose(`polic`),
		says:  "{file} attaches the policy {1}",
	},
	{
		in: settings, words: "roles role",
		match: loose(`\b(roles/(?:owner|editor|[\w.]+\.admin))\b`),
		says:  "{file} grants {1}",
	},
	{
		in: settings, words: "definition",
		match: loose(`role_definition_name≔(Owner|Contributor)\b`),
		says:  "{file} grants the role {1}",
	},
	{
		in: settings, words: "admin",
		match: loose(`(?:name≔|--clusterrole[=\s])(cluster-admin)\b`),
		says:  "{file} binds the role {1}",
	},
	{
		in: settings, words: "verbs resources",
		match: loose(`\b(verbs|resources)≔\*`),
		near:  loose(`\bverbs\b|\brules:`),
		says:  "A role in {file} is given all {1}",
	},
	{
		in: settings, words: "verbs", only: extendsOldRule,
		match: loose(`\bverbs≔.*\b(create|update|patch|delete|escalate|bind|impersonate)\b`),
		says:  "A role in {file} gains the verb {1}",
	},
	{
		in: settings, words: "secrets exec", only: inOldFile,
		match: loose(`\bresources≔(?:.*\W)?(secrets|pods/exec)\b`),
		near:  loose(`\brules:`),
		says:  "A role in {file} gains access to {1}",
	},
	{
		in: settings, words: "authorization",
		match: loose(`authorization_?(?:type)?≔none\b`),
		was:   loose(`authorization`),
		says:  "{code} in {file} takes the authorizer off an endpoint",
	},
	{
		in: settings, words: "allow",
		match: loose(`allow\s[\w,\s]*(?:write|create|update|delete)[\w,\s]*(?::\s*if\s+true)?;`),
		near:  loose(`\.rules\b`),
		says:  "{code} in {file} lets anyone write",
	},

	// Containers
	{
		in: settings, words: "privileged privilege host", only: isDeployed,
		match: loose(`\b(?:privileged|allow_?Privilege_?Escalation|host_?Network|host_?PID|host_?IPC)≔true`),
		says:  "{code} in {file} gives a container rights over its host",
	},
	{
		in: container, words: "host", only: isDeployed,
		match: loose(`\b(?:network_mode|pid|ipc)≔host\b`),
		says:  "{code} in {file} gives a container rights over its host",
	},
	{
		in: settings, words: "privileged",
		match:  loose(`--privileged\b`),
		unless: loose(`qemu|binfmt`),
		says:   "{file} runs a container with `--privileged`",
	},
	{
		in: settings, words: "add", only: isDeployed,
		match: loose(`\b(?:cap[_-])?add≔(?:.*\W)?(ALL|(?:CAP_)?(?:SYS_ADMIN|NET_ADMIN|SYS_PTRACE|SYS_MODULE|NET_RAW))\b`),
		near:  loose(`cap`),
		says:  "A container in {file} gains the capability {1}",
	},
	{
		in: settings, words: "sock", only: isDeployed,
		match: loose(`(?:volumes|path|-v).*(/var/run/docker\.sock)`),
		says:  "{file} mounts {1}, which controls the host",
	},
	{
		in: settings, words: "host", only: isDeployed,
		match: loose(`\bhostPath:`),
		says:  "{file} mounts a folder of the host through `hostPath`",
	},
	{
		in: settings, words: "run", only: isDeployed,
		match: loose(`run_?As_?User≔0\b|run_?As_?Non_?Root≔false`),
		says:  "{code} in {file} lets a container run as root",
	},
	{
		in: settings, words: "run", removed: true, only: leavesItsPlace,
		match: loose(`run_?As_?Non_?Root≔true`),
		says:  "{code} is removed from {file}",
	},
	{
		in: settings, words: "unconfined", only: isDeployed,
		match: loose(`(?:seccomp|apparmor|type).{0,3}unconfined`),
		says:  "{code} in {file} lifts a container's sandbox",
	},
	{
		in: container, words: "user", only: endsAsRoot,
		match: loose(`^USER(?::\s*|\s+)["']?(?:root|0)\b`),
		says:  "{code} in {file} runs the container as root",
	},
	{
		in: container, words: "user", removed: true, only: leavesNoUser,
		match: loose(`^USER\s+\S+`),
		says:  "{code} is removed from {file}, which names no other user",
	},
	{
		in: settings | script, words: "chmod", only: isDeployed,
		match:  loose(`chmod\s+(?:-R\s+)?(?:0?777|[ao]\+rwx)\s+\S+`),
		unless: loose(`/tmp|workflows/`),
		says:   "{code} in {file} lets every user write there",
	},
	{
		in: settings | script, words: "nopasswd", only: isDeployed,
		match: loose(`NOPASSWD: ALL`),
		says:  "{file} grants `sudo` without a password",
	},
	{
		in: settings, words: "permit",
		match: loose(`^Permit(?:RootLogin|EmptyPasswords)\s+yes`),
		says:  "{code} in {file} widens who can log in",
	},

	// Workflows
	{
		in: pipeline, words: "write",
		match: loose(`permissions≔write-all`),
		says:  "{file} gives its token every right with {code}",
	},
	{
		in: pipeline, words: "write", only: gainsScope,
		match: loose(`\b([\w-]+)≔write\b(?:[^-]|$)`),
		near:  loose(`permissions:`),
		says:  "The token of {file} gains the right to write {1}",
	},
	{
		in: pipeline, words: "target", only: isNewTrigger,
		match: loose(`^(?:on:.*)?\bpull_request_target\b`),
		says:  "{file} runs on `pull_request_target`, where pull requests from forks meet its secrets",
	},
	{
		in: pipeline, words: "inherit", only: inOldFile,
		match: loose(`secrets≔inherit`),
		says:  "{file} hands all its secrets to another workflow",
	},

	// Browsers and apps
	{
		in: infrastructure, words: "origin origins", only: isDeployed,
		match: loose(`(?:Access-Control-Allow-Origin["'\]]* [,:=\s]|(?:allow(?:ed)?|cors)[_-]?(?:allowed_)?origins?(?:_?patterns)?(?:≔|
			\(| \[\]string\{)|
			\borigins?(?:≔|\s?)|allowed_?origins:\[\]string\{) ["']\*["']|
			(?:allow_?all_?origins|origin_allow_all)≔true|AllowAnyOrigin\(\)`),
		says: "{code} in {file} lets any site call it from a browser",
	},
	{
		in: code, words: "hosts", only: isDeployed,
		match: loose(`^ALLOWED_HOSTS≔\*`),
		says:  "{code} in {file} accepts any host name",
	},
	{
		in: settings, words: "permission", only: inOldFile,
		match:  loose(`<uses-permission.*permission\.(\w+)`),
		unless: loose(`node="remove"|\.(?:VIBRATE|WAKE_LOCK|ACCESS_NETWORK_STATE)`),
		says:   "The app asks for the permission {1}",
	},
	{
		in: settings, words: "android",
		match:  loose(`android:(?:debuggable|usesCleartextTraffic)≔true`),
		unless: loose(`/debug/`),
		says:   "{file} sets {code}",
	},
	{
		in: settings, words: "exported",
		match: loose(`android:exported≔true`),
		was:   loose(`android:exported≔false`),
		says:  "{file} opens a component to other apps",
	},
	{
		in: settings, words: "arbitrary usage", only: inOldFile,
		match: loose(`<key>(NSAllowsArbitraryLoads|NS\w+UsageDescription)<`),
		says:  "The app asks for {1} in {file}",
	},
	{
		in: settings, words: "urls",
		match: loose(`permissions.*(<all_urls>)`),
		says:  "The extension asks for {1}",
	},

	// Databases
	{
		in: sql | migration | script, words: "grant", inStrings: true, only: isUpHalf,
		match: loose(`\bGRANT\s+(?:ALL\b[^;]{0,120}?\sTO\s+[\w'"@%.]+|[^;]{1,120}?\sTO\s+(?:PUBLIC|anon)\b|
			[^;]{1,120}?WITH\s+GRANT\s+OPTION)`),
		says: "{file} runs {code}",
	},
	{
		in: sql | migration, words: "policy", inStrings: true, only: isUpHalf,
		match:  loose(`\bCREATE\s+POLICY\s[^;]{0,200}?\bUSING \( true \)`),
		unless: loose(`FOR\s+SELECT|service_role`),
		says:   "{file} runs {code}, which lets any row be changed",
	},
	{
		in: sql | migration, words: "superuser bypassrls security", inStrings: true, only: isUpHalf,
		match: loose(`\b(?:ALTER|CREATE)\s+(?:ROLE|USER)\s[^;]{0,80}?\b(?:SUPERUSER|BYPASSRLS)\b|
			ALTER\s+TABLE\s+\S+\s+DISABLE\s+ROW\s+LEVEL\s+SECURITY`),
		says: "{file} runs {code}",
	},
}

var direction = loose(`ingress|egress|inbound|outbound|route|source_?ranges`)

// isInbound reads the direction that is named last before a match, since one statement may hold the rules for both.
func isInbound(_ *reading, m match) bool {
	named := lo.LastOrEmpty(direction.FindAllStringSubmatch(strings.Join(m.headings(), "\n")+m.text[:m.offset+len(m.groups[0])], -1))
	return named != nil && !containsAny(strings.ToLower(named[0]), "egress", "outbound", "route")
}

var weightyScopes = setOf("contents packages id-token actions deployments")

// gainsScope leaves out a workflow that only spells out, and so narrows, the rights that it had by default.
func gainsScope(_ *reading, m match) bool {
	before, scope := m.file.Old.Text, m.groups[1]
	narrows := before != "" && !strings.Contains(before, "permissions:") &&
		containsAny(m.Text, "\npermissions: {}", "\npermissions: read-all", "contents: read")
	if narrows || strings.Contains(before, "write-all") || strings.Contains(before, scope+": write") {
		return false
	}
	return weightyScopes[scope] || strings.Contains(before, "permissions:")
}

func isNewTrigger(_ *reading, m match) bool {
	return !strings.Contains(m.file.Old.Text, "pull_request_target")
}

// extendsOldRule is true for a verb that joins a list which was there before, and did not have it.
func extendsOldRule(_ *reading, m match) bool {
	replaced := m.replacements()
	if len(replaced) == 0 {
		_, kept := m.across(max(0, m.outlined().Parent(m.line)))
		return kept && strings.HasPrefix(m.Uncommented(m.line), "- ")
	}
	isList := func(p *piece) bool { return strings.Contains(p.text, "verbs") }
	return slices.ContainsFunc(replaced, isList) &&
		!slices.ContainsFunc(replaced, func(p *piece) bool { return containsAny(p.text, m.groups[1], "*") })
}

// keepsWhatItGuarded is false for a change that also takes away a bucket or a workload.
func keepsWhatItGuarded(r *reading, _ match) bool {
	isGuarded := func(p *piece) bool {
		return containsAny(p.text, `"aws_s3_bucket"`, "kind: Deployment", "kind: StatefulSet")
	}
	return !slices.ContainsFunc(r.files, func(file *editedFile) bool { return slices.ContainsFunc(file.before.pieces, isGuarded) })
}

// endsAsRoot leaves out a Dockerfile that becomes root for a few steps.
func endsAsRoot(r *reading, m match) bool {
	for line := m.line + 1; line < len(m.Lines); line++ {
		if strings.HasPrefix(m.Line(line), "USER ") || strings.HasPrefix(m.Line(line), "FROM ") {
			return false
		}
	}
	return isDeployed(r, m)
}

func leavesNoUser(r *reading, m match) bool {
	after := m.file.New.Text
	return after != "" && isDeployed(r, m) && !containsAny(m.text, "root", " 0") &&
		!containsAny(after, "\nUSER ", "nonroot", "gosu", "su-exec")
}
