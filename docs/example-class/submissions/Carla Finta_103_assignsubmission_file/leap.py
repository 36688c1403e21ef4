year = int(input())
print("yes" if year > 0 and year % 4 == 0 and (year % 100 != 0 or year % 400 == 0) else "no")
