import type { JSX } from 'react'

interface TabsProps<Id extends string> {
  label: string
  tabs: Record<Id, string>
  current: Id | undefined
  onChange: (id: Id) => void
}

/** Buttons of which one is pressed. */
export function Tabs<Id extends string>({ label, tabs, current, onChange }: TabsProps<Id>): JSX.Element {
  return (
    <div className="tabs" role="group" aria-label={label}>
      {(Object.keys(tabs) as Id[]).map((id) => (
        <button key={id} className="quiet" aria-pressed={id === current} onClick={() => onChange(id)}>
          {tabs[id]}
        </button>
      ))}
    </div>
  )
}
