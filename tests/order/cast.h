/// The scripted objects of an order case, on the public API.
#ifndef ORDER_CAST_H
#define ORDER_CAST_H

#include <herald/herald.h>

HR_ARRAY(Numbers, int);

HR_ENUM(Route, TO_ID, TO_TAG, TO_PARENT, TO_SYSTEM);
/// Sends `a * x + b + c * state`.
HR_STRUCT(Send, (Route, route), (int, target), (int, a), (int, b), (int, c));
HR_ARRAY(Sends, Send);
HR_STRUCT(Rule, (bool, on_event), (int, low), (int, high), (bool, blocks), (Sends, sends));
HR_ARRAY(Rules, Rule);

/// What one step did, in the form of its lines of expectations.
HR_STRUCT(Observed, (Numbers, visit), (Numbers, recv), (Numbers, out), (bool, reached_parent));

/// The director takes these three to build its list. The last two go to the newest actor.
HR_STRUCT(AddActor, (int, id), (Numbers, tags));
HR_STRUCT(AddRule, (Rule, rule));
HR_STRUCT(AddSend, (Send, send));
/// Triples of route, target and value, for the director to send in one go.
HR_STRUCT(Batch, (Numbers, triples));

/// The parent. Its common data is `Observed`; an event's value is its `finger`.
HR_DECLARE(Director);

#endif
