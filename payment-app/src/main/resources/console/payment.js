import {actionButton} from './actions.js';
import {call} from './api.js';
import {byId, el, empty, show} from './dom.js';
import {money, statusBadge, time, words} from './format.js';

const STEPS = {
  ordered: 'Ordered',
  external: 'Set aside as another system\'s to charge',
  waiting: 'A cancellation waits for this order',
  other_spelling: 'A cancellation names this order also as',
  cancel_requested: 'Cancellation received',
  completed: 'Charged',
  failed: 'Declined',
  cancelled: 'Cancelled with no money moved',
  refunded: 'Refunded',
  refund_failed: 'Refund declined',
  operator: 'Operator',
  not_executed: 'The bank did not take the call',
  no_answer: 'No clear answer from the bank',
  pending: 'Pending at the bank',
  error_replayed: 'The bank replayed an error',
  new_key: 'Nothing was executed, so a new key is used',
  request_refused: 'The bank refused the request',
  foreign_entry: 'The bank holds another amount under this reference',
  key_renewed: 'Key renewed after a look-up',
  imported: 'Charged by the previous system, and imported',
  import_refused: 'Import refused',
  bank_agrees: 'The bank bears the operator out',
  bank_disagrees: 'The bank does not bear the operator out',
  action_refused: 'Refused',
  other_try: 'Another try of this refund',
};

const ACTIONS = {
  ask_again: {label: 'Ask the bank again', warning: 'This looks the payment up now. It cannot charge twice.'},
  retry_refund: {label: 'Retry the refund', warning: 'This looks up the earlier tries, and asks for the refund once more if none went through.'},
  release: {label: 'Release', warning: 'This charges the order, unless it was cancelled. Go on only if no other system has charged it.'},
  confirm_succeeded: {
    label: 'Record success',
    warning: 'The bank is asked about this id. It counts only if its reference, amount and currency are this payment\'s, and it has succeeded.',
    asks: 'The bank\'s id of the charge or refund',
  },
  confirm_declined: {
    label: 'Record a decline',
    warning: 'Nothing more is sent. The saga will hear that it failed once its key\'s window has ended and a look-up finds no money moved.',
    asks: 'The bank\'s reason',
  },
};

const wanted = () => new URLSearchParams(location.hash.slice(1)).get('order');

/** Shows the order that the address names, if any. */
export async function showPayment(changesAllowed) {
  const id = wanted();
  const panel = byId('payment');
  const content = id == null ? [] : await call('payment?' + new URLSearchParams({order_id: id})).then(
    payment => [heading(id, statusBadge(payment.status)), details(payment, changesAllowed)],
    failure => [heading(id), empty(failure.status === 404
      ? 'The ledger has no such order. It may still be on its way, or be a dead letter.'
      : `Nobody can say just now. ${failure.message}`)]);
  if (id === wanted()) {
    panel.hidden = id == null;
    show(panel, content);
  }
}

const heading = (id, badge) => el('h2', 'Order', el('span.id', id), badge, el('a', {href: '#'}, 'Close'));

function details(payment, allowed) {
  const facts = [
    ['Amount', el('b', money(payment))],
    ['Charge', payment.charge_id && el('code', payment.charge_id)],
    ['Refund', payment.refund_id && el('code', payment.refund_id)],
    ['Reference', payment.reference && el('code', payment.reference)],
    ['Open since', payment.open_since && time(payment.open_since)],
    ['Next call', payment.next_call_at && time(payment.next_call_at)],
  ].filter(([, value]) => value);
  // The label makes the node differ for another order or leg, so that no button of an earlier one is kept.
  return el('div.columns', {ariaLabel: `Order ${payment.order_id}, leg ${payment.leg}`},
    el('div',
      el('dl', facts.flatMap(([name, value]) => [el('dt', name), el('dd', value)])),
      el('div.actions', payment.actions.map(action => button(payment, action, allowed)))),
    el('ol.timeline', payment.history.map(step)));
}

const step = ({at, event, note}) => el('li',
  STEPS[event] ?? words(event), note && `: ${event === 'operator' ? words(note) : note}`, el('small', time(at)));

const button = ({order_id, leg}, action, allowed) => actionButton({
  ...ACTIONS[action],
  subject: order_id,
  allowed,
  perform: note => call('operations', {order_id, action, leg, note}).then(() => 'Asked. The timeline will show it.'),
});
