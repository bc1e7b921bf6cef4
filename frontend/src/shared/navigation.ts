import { createContext } from 'react'

/** Opens a stored evaluation over the present screen, which keeps its place. */
export const Peek = createContext<(evaluationId: number) => void>(() => undefined)

/** Opens a run on the Agents screen, at a snippet if one is given. */
export const ShowRun = createContext<(id: string, snippetId?: string) => void>(() => undefined)
