import { useId, useState, type JSX } from 'react'
import { errorMessage } from './errors'

interface FieldProps {
  label: string
  /** Stands under the field, such as where its value is from. */
  remark?: string | undefined
  placeholder: string
  value: string
  secret?: boolean
  suggestions?: string[] | undefined
  save: (value: string) => Promise<void>
}

/** Saves when it is left or Enter is pressed. A refused value stays in place, with the reason. */
export function Field({ label, remark, placeholder, value, secret, suggestions, save }: FieldProps): JSX.Element {
  const listId = useId()
  const [draft, setDraft] = useState<string>()
  const [problem, setProblem] = useState<string>()
  const commit = async (): Promise<void> => {
    try {
      if (draft !== undefined && draft !== value) await save(draft)
      setDraft(undefined)
      setProblem(undefined)
    } catch (error) {
      setProblem(errorMessage(error))
    }
  }
  return (
    <div>
      <label className="field">
        {label}
        <input
          type={secret ? 'password' : 'text'}
          list={suggestions && listId}
          value={draft ?? value}
          placeholder={placeholder}
          spellCheck={false}
          aria-invalid={problem !== undefined}
          onChange={(event) => setDraft(event.target.value)}
          onBlur={() => void commit()}
          onKeyDown={(event) => {
            if (event.key === 'Enter') void commit()
          }}
        />
      </label>
      {remark && <span className="muted small">{remark}</span>}
      {suggestions && (
        <datalist id={listId}>
          {suggestions.map((item) => (
            <option key={item} value={item} />
          ))}
        </datalist>
      )}
      {problem && (
        <p className="problem" role="alert">
          {problem}
        </p>
      )}
    </div>
  )
}
