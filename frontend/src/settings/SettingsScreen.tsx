import './settings.css'
import { useState, type JSX } from 'react'
import { Field } from '../shared/Field'
import { Failure, Loading, Problem } from '../shared/States'
import type { RepositoryStatus } from '../shell/api'
import { useSaveSetting, useSettings, type Rule, type SettingEdit } from './api'
import { Backups, Removal } from './DataSettings'
import { MemorySettings } from './MemorySettings'
import { ModelSettings } from './ModelSettings'
import { TeamSettings } from './TeamSettings'

const DISABLED_RULES = 'repository.disabledRules'
const FILE_KINDS = {
  generated: 'Generated (not counted)',
  vendored: 'Vendored (not counted)',
  source: 'Source',
  test: 'Tests',
  docs: 'Docs',
  config: 'Config',
}

interface SettingsScreenProps {
  status: RepositoryStatus
  onRemoved: () => void
}

export function SettingsScreen({ status, onRemoved }: SettingsScreenProps): JSX.Element {
  const repository = status.name
  const settings = useSettings()
  const [undoable, setUndoable] = useState<SettingEdit[]>([])
  const saving = useSaveSetting(settings.data?.values ?? {})
  if (settings.isError) {
    return (
      <div className="settings">
        <h1>Settings</h1>
        <Failure title="The settings could not be read" error={settings.error} retry={settings.refetch} />
        <Backups />
      </div>
    )
  }
  if (!settings.data) return <Loading>Reading the settings…</Loading>

  const { values, origins, rules, settingsFile, database, size } = settings.data
  const save = async (key: string, value: string): Promise<void> => {
    await saving.mutateAsync({ key, value })
    setUndoable((edits) => [...edits, { key, value: values[key] ?? '' }])
  }
  const field = (key: string, label: string, placeholder = '', suggestions?: string[]): JSX.Element => (
    <Field
      key={key}
      label={label}
      remark={origins[key]}
      placeholder={placeholder}
      suggestions={suggestions}
      value={values[key] ?? ''}
      save={(v) => save(key, v)}
    />
  )
  const lastEdit = undoable.at(-1)
  const disabled = (values[DISABLED_RULES] ?? '').split(',').filter(Boolean)
  const switchRule = (id: string, on: boolean): void => {
    const next = on ? disabled.filter((other) => other !== id) : [...disabled, id]
    // A failure shows beside the list, through `saving`.
    save(DISABLED_RULES, next.join(',')).catch(() => undefined)
  }

  return (
    <div className="settings">
      <header>
        <h1>Settings</h1>
        {lastEdit && (
          <span role="status">
            <span className="muted">Saved. </span>
            <button
              className="link"
              onClick={() => saving.mutate(lastEdit, { onSuccess: () => setUndoable(undoable.slice(0, -1)) })}
            >
              Undo
            </button>
          </span>
        )}
      </header>
      <p className="muted">A change makes the affected built-in cards again. Those that you marked are kept.</p>

      <h2>Language model</h2>
      <ModelSettings values={values} field={field} save={save} />

      <h2>Discussion</h2>
      <div className="fields">
        {field('agents.maxRounds', 'Most rounds')}
        {field('agents.convergenceTarget', 'Convergence at which the panel stops (0 to 1)')}
      </div>

      <h2>Trends and reports</h2>
      <div className="fields">
        {field(
          'repository.integrationBranch',
          `The branch of ${repository} whose commits count`,
          'origin/HEAD, or else HEAD',
        )}
        {field('output.directory', 'Where the commands also write CodeWave’s tree', 'Nowhere')}
      </div>

      <MemorySettings values={values} field={field} save={save} />

      <h2>Kinds of file in {repository}</h2>
      <p className="muted">
        Globs, with commas between, for the files that Quorum misjudges. They win over <code>.gitattributes</code>.
      </p>
      <div className="fields">
        {Object.entries(FILE_KINDS).map(([kind, label]) =>
          field(`repository.files.${kind}`, label, kind === 'generated' ? 'api/client/**, *.gen.rs' : ''),
        )}
      </div>

      <h2>
        Rules in {repository} <span className="muted small">{origins[DISABLED_RULES]}</span>
      </h2>
      {saving.isError && saving.variables.key === DISABLED_RULES && <Problem error={saving.error} />}
      <Rules rules={rules} disabled={disabled} onSwitch={switchRule} />

      <TeamSettings page={settings.data} />

      <h2>Where things are kept</h2>
      <p>
        Settings are in <code>{settingsFile}</code>, and cards and runs in <code>{database}</code>, which takes {size}.
      </p>
      <Backups />
      <Removal repository={status} onRemoved={onRemoved} />
    </div>
  )
}

interface RulesProps {
  rules: Rule[]
  disabled: string[]
  onSwitch: (id: string, on: boolean) => void
}

function Rules({ rules, disabled, onSwitch }: RulesProps): JSX.Element {
  return (
    <>
      {[...new Set(rules.map((rule) => rule.reviewer))].map((reviewer) => (
        <fieldset key={reviewer}>
          <legend>{reviewer}</legend>
          {rules
            .filter((rule) => rule.reviewer === reviewer)
            .map(({ id, reason }) => (
              <label key={id} className="check">
                <input
                  type="checkbox"
                  checked={!disabled.includes(id)}
                  onChange={(event) => onSwitch(id, event.target.checked)}
                />
                <code>{id}</code>
                <span className="muted">{reason}</span>
              </label>
            ))}
        </fieldset>
      ))}
    </>
  )
}
