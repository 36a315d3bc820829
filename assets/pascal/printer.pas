{ Stands in for Printer. What is sent to Lst is printed like any other text. }
unit Printer;
{$mode objfpc}

interface

var
  Lst: Text;

implementation

uses PgConsole;

begin
  AttachToHost(Lst);
  Rewrite(Lst)
end.
