// An address is a screen and its parameters, such as /people?person=ana%40example.com&tab=okrs.

export type Screen =
  'overview' | 'codeMap' | 'commits' | 'people' | 'trends' | 'trackRecord' | 'agents' | 'documents' | 'settings'

export type Params = Record<string, string | number | boolean>

/** Parameters that a link leaves out stay as they were when its screen was last shown. */
export interface Link {
  screen: Screen
  params?: Params
}

export const linkTo = {
  commit: (hash: string): Link => ({ screen: 'commits', params: { origin: 'commit', name: hash } }),
  /** The card of any work: a commit, a change, a range, staged or uncommitted work, or a diff file. */
  review: (origin: string, name = ''): Link => ({ screen: 'commits', params: { origin, name } }),
  profile: (person: string): Link => ({ screen: 'people', params: { person, board: false, tab: 'profile' } }),
  /** The OKRs of a person, or of a team. */
  plan: (person: string): Link => ({ screen: 'people', params: { person, board: false, tab: 'okrs' } }),
  file: (file: string): Link => ({ screen: 'codeMap', params: { file, folder: '', since: '', until: '', team: '' } }),
  run: (run: string, snippet = ''): Link => ({ screen: 'agents', params: { run, snippet, tab: 'runs', search: '' } }),
}

export function pathOf(screen: Screen): string {
  return `/${screen}`
}

/** Sets parameters in a query string. They are sorted, so that equal addresses are equal strings. */
export function withParams(query: string, changed: Params): string {
  const params = new URLSearchParams(query)
  for (const [name, value] of Object.entries(changed)) params.set(name, String(value))
  params.sort()
  const text = params.toString()
  return text && `?${text}`
}

/** Reads the parameters that `defaults` names, each as the type of its default. */
export function readParams<T extends object>(query: string, defaults: T): T {
  const params = new URLSearchParams(query)
  const entries = Object.entries(defaults).map(([name, fallback]: [string, unknown]) => {
    const text = params.get(name)
    if (text === null) return [name, fallback]
    if (typeof fallback === 'number') return [name, Number(text)]
    if (typeof fallback === 'boolean') return [name, text === 'true']
    return [name, text]
  })
  return Object.fromEntries(entries) as T
}
