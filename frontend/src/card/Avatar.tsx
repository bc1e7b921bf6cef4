import { Briefcase, DraftingCompass, FlaskConical, PenLine, SearchCode, User, type LucideIcon } from 'lucide-react'
import type { JSX } from 'react'

const ICONS: Partial<Record<string, LucideIcon>> = {
  'business-analyst': Briefcase,
  sdet: FlaskConical,
  'developer-author': PenLine,
  'senior-architect': DraftingCompass,
  'developer-reviewer': SearchCode,
}

export function Avatar({ reviewer }: { reviewer: string }): JSX.Element {
  const Icon = ICONS[reviewer] ?? User
  return (
    <span className="avatar">
      <Icon />
    </span>
  )
}
