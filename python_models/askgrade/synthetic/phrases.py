"""The phrases that posts are made of, in Markdown, one a line.

`$noun`, `$verb`, `$adjective`, `$name` and `$number` are drawn afresh each time. `$topic`, `$term`,
`$thing`, `$part`, `$act` and `$symbol` are the thread's subject, the same all through it.
"""

TITLES = """
How to $act $adjective $thing $part in $term
How do I $act a $thing with $term $part?
Why does $term $act the $thing $noun of my $part?
Cannot $act $thing from $part using $term
$term $thing does not $act $adjective $part
$topic: $act $thing by $part and $noun in $term
Error when trying to $act $term $thing $part
Is it possible to $act $thing without $part in $topic $term?
Best way to $act $adjective $thing into $term $part
$symbol fails to $act $thing on $term $part
Difference between $thing and $part for $term $noun
$adjective $thing after $term $part $noun
What is the $adjective $part of a $thing in $term?
$act $thing $noun to $part with $topic $term
$term $part not working for $adjective $thing
Unable to $act $term $thing when $part is $adjective
"""

OPENINGS = """
I am trying to $act a $thing in $term.
I have a $adjective $thing that holds the $part for each $noun.
My $topic $noun uses $term to $act the $thing.
We need to $act every $thing before the $part is ready.
I want to $verb the $part of a $thing with $term.
Our $noun has a $thing and a $adjective $part.
This is about the way $term treats a $adjective $thing.
After moving to $term $number, I can no longer $act my $thing.
"""

DETAILS = """
The $noun is $adjective, so I $verb it in the $part.
Each $thing has a $noun and a $adjective $noun.
When I $verb the $noun, the $thing stays $adjective.
It works for a $adjective $noun but not for the $noun.
There are about $number of them in one $noun.
I would like to $verb the $noun and then $verb its $noun.
The problem is that `$symbol` gets a $adjective $noun from the $noun.
If the $noun is $adjective, we $verb it and $verb another $noun.
For some reason the $part does not $verb any $noun at all.
My $noun should $verb this $noun as soon as the $noun changes.
However, $term seems to $verb only the $adjective $noun.
I can $verb the $noun by hand, which is too slow for our $noun.
That $noun comes from a $noun that I do not control.
Then I call `$name` to $verb the $noun.
Nothing happens until you $verb a $noun or $verb the $noun.
Both the $noun and the $noun are $adjective here.
Sometimes it will $verb twice, and the $noun ends up in the wrong $noun.
I am not sure whether the $noun or the $adjective $noun is to blame.
The $noun was written to $verb one $noun per $noun.
Ideally they would share a $noun, because each $noun needs its own $noun.
So far I $verb everything inside a $adjective $noun.
On my machine the $noun looks fine, while the $noun has no $noun.
"""

ATTEMPTS = """
I tried to $verb the $noun first, and expected a $adjective $thing.
The documentation at https://example.com/$noun/$noun says to $verb the $part.
I have reduced it to a minimal example that reproduces the $noun.
I already checked the $noun and ruled out the $adjective $noun.
"""

TEXT_SPEAK = """
plz tell me wat to do, it doesnt $verb lol.
idk why u cant $verb the $noun, thx.
btw im new and i dont get ur $noun :(
afaik the $noun doesnt work, pls look.
"""

PLEAS = """
URGENT, my homework is due tomorrow!!!
Please send the full code to user$number@example.com.
Can somebody write this for me ASAP?
Just give me the best tool for this, HELP!
"""

ASKS = """
How can I $act the $thing?
What is the right way to $verb this $part?
Why is the $thing $adjective?
Is there a $noun in $term that does this?
What am I missing about the $part?
"""

CODE = """
$name = $symbol($name, $number)
if ($name < $number && $name != null) {
    $name.$verb($name, "$noun");
    return $name.$noun[$number];
}
for (int i = 0; i < $name.length; i++) {
    $thing.$name = new $name($noun, $noun);
def $name(self, $noun, $name=None):
    const $name = await $term.$verb({ $noun: $name });
<div class="$noun-$noun" id="$name">$noun</div>
SELECT $noun, $name FROM $part WHERE $name > $number;
    // $verb the $adjective $noun before the $noun
import $term.$noun.$name
        at $term.$noun.$name($name:$number)
        $name[$noun] += $name.$verb($part) * $number;
    public static List<$name> $name(String $noun) {
"""

ADVICE = """
You can $act the $thing with `$name`.
The $part is $adjective because $term does not $verb it.
Try to $verb the $noun before you $act the $thing.
This is how $term handles a $adjective $part.
"""

COMMENTS = """
Which version of $term do you use?
Can you show the $noun that you pass to $symbol?
Thanks, it works once I $verb the $part.
Have you tried to $verb the $adjective $noun first?
"""

EDITS = """
Edit: the $noun is $adjective as well.
Update: the same happens when I $verb the $part.
"""

# A group's name, its phrases, and what stands before and after each.
GROUPS = {
    "title": (TITLES, "", ""),
    "opening": (OPENINGS, "", ""),
    "detail": (DETAILS, " ", ""),
    "attempt": (ATTEMPTS, " ", ""),
    "text_speak": (TEXT_SPEAK, " ", ""),
    "plea": (PLEAS, " ", ""),
    "ask": (ASKS, "", ""),
    "code": (CODE, "", "\n"),
    "advice": (ADVICE, "", ""),
    "comment": (COMMENTS, "", ""),
    "edit": (EDITS, "", ""),
}

# Markup, as Markdown and as HTML.
MARKUP = {
    "<p>": ("", "<p>"),
    "</p>": ("\n\n", "</p>\n"),
    "<pre>": ("```\n", "<pre><code>"),
    "</pre>": ("```\n\n", "</code></pre>\n"),
}
