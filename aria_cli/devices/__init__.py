"""One memory on several devices, through encrypted files in a folder that something else carries.

What travels is a *record*: an item, conversation, document or feed with the rows that belong to it, under a
name that holds on every device. Merging versions of a record gives the same in any order, and a deletion is
final. Each device writes a chain of files: the first with all its records, and the rest with those that have
changed since, whoever changed them. So a chain is complete by itself, and is read in order.

- `layout.py`: which rows make a record, read from the schema as an export is, and the triggers on them.
- `records.py`, `names.py`, `stamping.py`: a record's form, the table of names, and keeping that up to date.
- `merging.py` with `rows.py`, `wording.py` and `deleting.py`: another device's records into the store.
  `settling.py` then deals with what two devices did at once.
- `sweeping.py`, `forgets.py`: carry out here what was forgotten elsewhere, and keep it out.
- `keys.py`, `sealing.py`, `folder.py`, `parcels.py`: the key, the folder, and what is in a file.
- `receiving.py`, `sending.py`, `exchanging.py`: one exchange. `automatic.py` tells cheaply if one is due.
- `state.py`, `membership.py`: who is in the group.
"""
