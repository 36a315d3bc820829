{ File names as DOS takes them: in any case, and with a drive. }
unit PgFiles;
{$mode objfpc}{$R-}{$Q-}

interface

{ The spelling that a name had when the run first met it. Every drive's files are in the run's own folder. }
function OnDisk(Name: ShortString): ShortString;

implementation

var
  Spellings: array[0..63] of ShortString;
  Count: LongInt;

function OnDisk(Name: ShortString): ShortString;
var At: LongInt;
begin
  if (Pos(':', Name) = 2) or (Pos('.\', Name) = 1) then
    while Pos('\', Name) + Pos(':', Name) > 0 do Delete(Name, 1, 1);
  for At := 0 to Count - 1 do if UpCase(Spellings[At]) = UpCase(Name) then Exit(Spellings[At]);
  Result := Name;
  if Count > High(Spellings) then Exit;
  Spellings[Count] := Name;
  Inc(Count)
end;

end.
