import type { Role } from '../call/result.js';

const NAMES: Record<Role, string> = {
  customer: 'customer caller client kunde kundin anrufer anruferin cliente klant 客户 顧客 お客様',
  agent:
    'agent agentin agente advisor adviser operator representative rep csr supervisor support service ' +
    'berater beraterin mitarbeiter mitarbeiterin conseiller conseillère medewerker ivr bot system 客服 坐席 オペレーター',
};

const ROLE_BY_NAME = new Map(
  (['customer', 'agent'] as const).flatMap((role) =>
    NAMES[role].split(' ').map((name) => [name, role] as const),
  ),
);

/** The role in a label such as `AGENT`, `Customer 1` or `Dana (agent)`. "Customer Service" is an agent. */
export function roleInLabel(label: string): Role | null {
  const words = label.toLowerCase().split(/[\s\d_()[\]:,./-]+/);
  const roles = words.map((word) => ROLE_BY_NAME.get(word));
  if (roles.includes('agent') || /^(customer|client) (care|success|relations|experience)/i.test(label)) {
    return 'agent';
  }
  return roles.includes('customer') ? 'customer' : null;
}
