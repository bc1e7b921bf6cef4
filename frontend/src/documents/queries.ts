import { queries } from '../api'

export const DOCUMENTS = 'documents'

export function refreshDocuments(): Promise<void> {
  return queries.invalidateQueries({ queryKey: [DOCUMENTS] })
}
