% Grounded with a user's program: every input, and the test for "exactly one output".
%
% Reads    _element(Name), output(Value)
% Derives  input(Name), _faulty
#defined output/1. #defined _element/1.

{ input(Name) } :- _element(Name).
_faulty :- not #count { Value : output(Value) } = 1.
